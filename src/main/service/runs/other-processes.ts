import { watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Run } from '../../../shared/run.ts';
import { databasePath } from '../../store/database.ts';
import type { ServiceContext } from '../context.ts';

/** SQLite writes its log a moment before a commit can be read. */
const SETTLE_MS = 100;

/** A process that is killed changes no file, so one with a run under way is looked at this often. */
const RECHECK_MS = 500;

const tablesWrittenBy = ({ nodes }: Run) => [
  ...new Set(nodes.filter(({ outcome }) => outcome === 'written').map(({ table }) => table)),
];

/** Tells of the runs that other processes make in this lake, such as a `tarn run` beside the app. */
export function followOtherProcesses(context: ServiceContext): void {
  const { journal } = context.queue;
  const history = context.store.runs;
  let seen = history.revision();
  let underWay: Run[] = [];
  let timer: NodeJS.Timeout | undefined;

  function look(): void {
    journal.markInterrupted();
    for (const { owner, revision, run } of history.changedSince(seen)) {
      seen = revision;
      if (owner === journal.seat) continue;
      const tables = tablesWrittenBy(run);
      if (tables.length > 0) context.emit('tables.changed', { slug: run.pipeline, tables });
      context.emit('run.changed', run);
    }
    for (const { id, pipeline } of underWay)
      if (!history.find(id)) context.emit('run.discarded', { id, pipeline });
    underWay = history.unfinished().flatMap(({ owner, run }) => (owner === journal.seat ? [] : run));
    if (underWay.length > 0) lookAfter(RECHECK_MS);
  }

  function lookAfter(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      try {
        look();
      } catch {
        // The history cannot be read or written just now; the next run reports that, and the next change retries.
      }
    }, delayMs);
  }

  const path = databasePath(context.lake);
  const watcher = watch(
    dirname(path),
    (_kind, name) => name?.startsWith(basename(path)) && lookAfter(SETTLE_MS),
  );
  watcher.on('error', () => watcher.close());
  lookAfter(0);
  context.onClose(() => {
    watcher.close();
    clearTimeout(timer);
  });
}
