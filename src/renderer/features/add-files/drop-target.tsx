import { FileDown } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useEvent } from '../../api/use-event.ts';
import { EmptyState } from '../../ui/layout.tsx';
import styles from './add-files.module.css';
import { addFiles, announceArrivals, destinations } from './add-files.tsx';

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

/** An open dialog decides for itself what a file dropped on it means. */
const isWindowFree = () => !document.querySelector('[data-modal]');

/** Makes the whole window take files. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);
  useEvent('run.changed', announceArrivals);

  useEffect(() => {
    const controller = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void) =>
      addEventListener(type, (event) => carriesFiles(event) && listener(event), controller);

    // Left to itself, a browser would leave the app and show the file.
    on('dragover', (event) => {
      event.preventDefault();
      setOver(isWindowFree());
    });
    on('dragleave', (event) => event.relatedTarget === null && setOver(false));
    on('drop', (event) => {
      const isOurs = isWindowFree() && !event.defaultPrevented;
      event.preventDefault();
      setOver(false);
      if (isOurs) void addFiles([...(event.dataTransfer?.files ?? [])]);
    });
    return () => controller.abort();
  }, []);

  if (!isOver) return null;
  const [name, ...others] = new Set(destinations().map(({ pipeline }) => pipeline.name));
  return (
    <div className={styles.overlay}>
      <EmptyState
        icon={FileDown}
        title={name && others.length === 0 ? `Drop to add to ${name}` : 'Drop to add to the lake'}
        description="Tarn reads a copy. Your own file stays as it is."
      />
    </div>
  );
}
