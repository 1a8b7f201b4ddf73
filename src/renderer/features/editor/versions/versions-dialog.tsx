import { useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { useQuery } from '../../../api/use-query.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { formatDateTime, plural } from '../../../ui/format.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { Comparison } from './comparison.tsx';
import styles from './versions.module.css';

interface VersionsDialogProps {
  slug: string;
  /** The draft, which each version is compared with. */
  text: string;
  onRestore: (text: string) => void;
  onClose: () => void;
}

export function VersionsDialog({ slug, text, onRestore, onClose }: VersionsDialogProps) {
  const versions = useQuery('config.versions', { slug });
  const [picked, pick] = useState<string>();
  const id = picked ?? (versions.data?.[1] ?? versions.data?.[0])?.id;
  const version = useQuery('config.version', id ? { slug, id } : null);
  const isDisabled = version.loading || version.data === undefined || version.data === text;

  return (
    <Dialog
      title="Earlier versions"
      size="lg"
      onClose={onClose}
      submit={{ label: 'Restore this version', isDisabled, run: () => onRestore(version.data!) }}
    >
      <p className="muted">
        {version.data === text
          ? 'This version is the same as what the editor holds.'
          : 'Restoring takes out the red lines and brings back the green ones. Nothing changes until you save.'}
      </p>
      <Loaded query={versions}>
        {(items) => (
          <div className={styles.versions}>
            <ListBox
              aria-label="Versions"
              className={styles.list}
              selectionMode="single"
              selectionBehavior="replace"
              disallowEmptySelection
              selectedKeys={id ? [id] : []}
              onSelectionChange={([key]) => pick(String(key))}
            >
              {items.map((item, index) => (
                <ListBoxItem key={item.id} id={item.id} textValue={formatDateTime(item.at)}>
                  {formatDateTime(item.at)}
                  <span className="muted">{index === 0 ? 'Newest' : `${plural(index, 'change')} ago`}</span>
                </ListBoxItem>
              ))}
            </ListBox>
            {id && <Loaded query={version}>{(earlier) => <Comparison from={text} to={earlier} />}</Loaded>}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
