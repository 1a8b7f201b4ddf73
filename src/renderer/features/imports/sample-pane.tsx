import { PlugZap } from 'lucide-react';
import type { ImportSample } from '../../../shared/api/imports.ts';
import { Button } from '../../ui/button.tsx';
import { plural } from '../../ui/format.ts';
import { EmptyState, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Skeleton } from '../../ui/loading.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { ResultGrid } from '../viewer/result-grid.tsx';
import styles from './imports.module.css';
import type { Trial } from './use-trial.ts';

/** "Test connection", and the first rows as the transforms leave them. */
export function SamplePane({ isRunning, result, problem, start, cancel }: Trial<ImportSample>) {
  const notes = problem ? [problem] : (result?.warnings ?? []);
  return (
    <section aria-label="First rows" className={styles.sample}>
      <Toolbar label="Test">
        <h2>First rows</h2>
        <output className="muted">
          {result && `The connection works: ${plural(result.fetched, 'row')} read.`}
        </output>
        <Spacer />
        {isRunning && <Button onPress={cancel}>Stop</Button>}
        <Button icon={PlugZap} isPending={isRunning} onPress={start}>
          Test connection
        </Button>
      </Toolbar>
      {notes.length > 0 && (
        <div className={styles.notes}>
          {notes.map((note, index) => (
            <ProblemCard key={index} tone={problem ? 'danger' : 'warning'} problem={note} />
          ))}
        </div>
      )}
      {result && <ResultGrid page={result.page} label="First rows" />}
      {isRunning && <Skeleton />}
      {!result && !isRunning && !problem && (
        <EmptyState
          icon={PlugZap}
          title="Not tested yet"
          description="A test shows the first rows, and keeps nothing."
        />
      )}
    </section>
  );
}
