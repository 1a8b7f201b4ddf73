import { FileDown, FilePlus2 } from 'lucide-react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/layout.tsx';
import { LakePath } from '../lake/lake-path.tsx';
import styles from './add-files.module.css';
import { chooseFiles } from './add-files.tsx';

/** What to do next, for a pipeline that has sources and no rows. */
export function DropPrompt({ pipeline: { sources } }: { pipeline: PipelineSummary }) {
  const readsBanks = sources.some(({ format }) => format === 'bank_statement');
  return (
    <div className={styles.prompt}>
      <EmptyState
        icon={FileDown}
        title={readsBanks ? "Drop your bank's export here" : 'Drop files here'}
        description={
          readsBanks
            ? 'CSV, XLSX or OFX, just as the bank gave it to you. Exports may overlap: nothing is counted twice, and nothing leaves this computer.'
            : 'Their rows are in a table a moment later. Your files are never changed.'
        }
      >
        <Button variant="primary" icon={FilePlus2} onPress={chooseFiles}>
          Choose files…
        </Button>
      </EmptyState>
      <div className={styles.folders}>
        Or save them in {sources.length === 1 ? 'the watched folder' : 'a watched folder'}
        {sources.map(({ id, path_prefix }) => (
          <LakePath key={id} path={path_prefix} />
        ))}
      </div>
    </div>
  );
}
