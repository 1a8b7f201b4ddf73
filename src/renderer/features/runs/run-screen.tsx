import { Play, RefreshCw, Square } from 'lucide-react';
import type { LogLine, Run } from '../../../shared/run.ts';
import { isActive, RUN_EVENTS } from '../../api/active-runs.ts';
import { call } from '../../api/client.ts';
import { pipelineName, usePipeline } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { Link } from '../../navigation/link.tsx';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { formatCount, formatDateTime, formatDuration, plural } from '../../ui/format.ts';
import { PageBody, PageHeader, Stats } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { RunStatusBadge } from '../../ui/run-status.tsx';
import { attempt } from '../../ui/toast.tsx';
import { ProblemList } from '../problems/problem-list.tsx';
import { NodeReports } from './node-reports.tsx';
import { cancelRun } from './run-actions.ts';
import { RunLog } from './run-log.tsx';
import { RunProgress } from './run-progress.tsx';
import { TRIGGER_NAMES } from './run-words.ts';

function RunButtons({ run }: { run: Run }) {
  const again = (full: boolean) =>
    attempt(async () =>
      navigate({ screen: 'run', id: (await call('runs.start', { slug: run.pipeline, full })).id }),
    );
  if (isActive(run)) {
    return (
      <Button icon={Square} onPress={() => cancelRun(run)}>
        Cancel run
      </Button>
    );
  }
  return (
    <>
      <Button variant="ghost" icon={RefreshCw} onPress={() => again(true)}>
        Rebuild
      </Button>
      <Button icon={Play} onPress={() => again(false)}>
        Run again
      </Button>
    </>
  );
}

function RunCounts({ run }: { run: Run }) {
  const ifAny = (count: number, words: string) => count > 0 && `${formatCount(count)} ${words}`;
  return (
    <Stats
      stats={[
        { label: 'Files read', value: formatCount(run.files_read) },
        { label: 'Rows in', value: formatCount(run.rows_in), note: ifAny(run.rows_filtered, 'filtered out') },
        { label: 'Duplicates', value: formatCount(run.rows_deduped) },
        {
          label: 'Rows out',
          value: formatCount(run.rows_out),
          note: run.partitions_written > 0 && `in ${plural(run.partitions_written, 'partition')}`,
        },
        { label: 'Took', value: formatDuration(run.duration_ms) },
      ]}
    />
  );
}

function RunDetails({ run, log }: { run: Run; log: LogLine[] }) {
  const slug = run.pipeline;
  const exists = usePipeline(slug) !== undefined;
  return (
    <>
      <PageHeader
        parent={
          <Link to={exists ? { screen: 'history', slug } : { screen: 'runs' }}>{pipelineName(slug)}</Link>
        }
        title={`${run.full ? 'Rebuild' : 'Run'} of ${formatDateTime(run.started_at)}`}
        detail={
          <>
            <RunStatusBadge status={run.status} />
            {TRIGGER_NAMES[run.trigger]}
          </>
        }
      >
        {exists && <RunButtons run={run} />}
      </PageHeader>
      <PageBody>
        {isActive(run) ? <RunProgress run={run} /> : <RunCounts run={run} />}
        <ProblemList
          slug={slug}
          problems={run.problems}
          tone={run.status === 'failed' ? 'danger' : 'warning'}
        />
        <NodeReports run={run} />
        <RunLog log={log} />
      </PageBody>
    </>
  );
}

export function RunScreen({ id }: { id: string }) {
  const query = useQuery('runs.get', { id }, [...RUN_EVENTS, 'run.log']);
  return <Loaded query={query}>{({ run, log }) => <RunDetails run={run} log={log} />}</Loaded>;
}
