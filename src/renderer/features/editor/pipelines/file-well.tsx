import { FileText, FileUp } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { bridge } from '../../../bridge/index.ts';
import { Button } from '../../../ui/button.tsx';
import { fileName } from '../../../ui/format.ts';
import { attempt } from '../../../ui/toast.tsx';
import styles from './pipelines.module.css';

interface FileWellProps {
  prompt: string;
  path: string | undefined;
  onChoose: (path: string) => void;
}

/** Takes one file for a dialog: chosen, or dropped anywhere on the window while the dialog is open. */
export function FileWell({ prompt, path, onChoose }: FileWellProps) {
  const [isPending, setPending] = useState(false);

  async function take(file: File | undefined) {
    if (!file) return;
    setPending(true);
    await attempt(async () => onChoose(await bridge.pathOf(file)));
    setPending(false);
  }

  const onDrop = useEffectEvent((event: DragEvent) => void take(event.dataTransfer?.files[0]));
  useEffect(() => {
    const listener = (event: DragEvent) => onDrop(event);
    addEventListener('drop', listener);
    return () => removeEventListener('drop', listener);
  }, []);

  return (
    <div className={styles.well}>
      {path ? <FileText /> : <FileUp />}
      <span className={path ? 'truncate' : 'muted'}>{path ? fileName(path) : prompt}</span>
      <FileTrigger onSelect={(files) => void take(files?.[0])}>
        <Button isPending={isPending}>{path ? 'Choose another…' : 'Choose a file…'}</Button>
      </FileTrigger>
    </div>
  );
}
