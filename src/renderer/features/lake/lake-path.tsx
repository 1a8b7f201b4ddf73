import { Copy, FolderOpen } from 'lucide-react';
import { call } from '../../api/client.ts';
import { useLake } from '../../api/lake-store.ts';
import { IconButton } from '../../ui/button.tsx';
import { attempt, toast } from '../../ui/toast.tsx';
import styles from './lake-path.module.css';

/** Only the desktop has a file manager to show `path` in. */
export function RevealButton({ path, size }: { path: string; size?: 'sm' }) {
  const isDesktop = useLake(({ info }) => info?.host === 'desktop');
  const reveal = () => attempt(() => call('host.reveal', { path }));
  return (
    isDesktop && (
      <IconButton icon={FolderOpen} size={size} label="Show in the file manager" onPress={reveal} />
    )
  );
}

/** A place in the lake as this machine writes it, ready to copy. */
export function LakePath({ path }: { path: string }) {
  const root = useLake(({ info }) => info?.path ?? '');
  const absolute = [root, ...path.split('/').filter(Boolean)].join(root.startsWith('/') ? '/' : '\\');

  async function copy() {
    await navigator.clipboard.writeText(absolute);
    toast({ title: 'Path copied' });
  }

  return (
    <span className={styles.path}>
      <code>{absolute}</code>
      <IconButton icon={Copy} size="sm" label="Copy the path" onPress={() => attempt(copy)} />
      <RevealButton path={path} size="sm" />
    </span>
  );
}
