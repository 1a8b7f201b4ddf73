import { unifiedMergeView } from '@codemirror/merge';
import { useMemo } from 'react';
import { CodeEditor } from '../../../ui/code-editor.tsx';
import { withLineFeeds } from '../json/line-feeds.ts';
import styles from './versions.module.css';

/** What changes between two texts: lines that go in red, lines that come in green. */
export function Comparison({ from, to }: { from: string; to: string }) {
  const extensions = useMemo(
    () => [
      unifiedMergeView({
        original: withLineFeeds(from),
        mergeControls: false,
        gutter: false,
        collapseUnchanged: { margin: 3 },
        diffConfig: { scanLimit: 5000 },
      }),
    ],
    [from],
  );
  return (
    <div className={styles.comparison}>
      <CodeEditor key={from + to} label="Differences" value={withLineFeeds(to)} extensions={extensions} />
    </div>
  );
}
