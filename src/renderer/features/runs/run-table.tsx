import type { Run } from '../../../shared/run.ts';
import { isActive } from '../../api/active-runs.ts';
import { pipelineName } from '../../api/lake-store.ts';
import { Link } from '../../navigation/link.tsx';
import { formatCount, formatDuration } from '../../ui/format.ts';
import { RunStatusBadge } from '../../ui/run-status.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { TimeAgo } from '../../ui/time-ago.tsx';
import { describeRun, TRIGGER_NAMES } from './run-words.ts';

const STATUS: Column<Run> = { header: 'Status', cell: ({ status }) => <RunStatusBadge status={status} /> };
const PIPELINE: Column<Run> = { header: 'Pipeline', cell: ({ pipeline }) => pipelineName(pipeline) };

const FACTS: Column<Run>[] = [
  {
    header: 'Result',
    grow: true,
    cell: (run) => <Link to={{ screen: 'run', id: run.id }}>{describeRun(run)}</Link>,
  },
  {
    header: 'Trigger',
    optional: true,
    cell: ({ trigger, full }) => <span className="muted">{full ? 'Rebuild' : TRIGGER_NAMES[trigger]}</span>,
  },
  {
    header: 'Files',
    numeric: true,
    optional: true,
    cell: (run) => !isActive(run) && formatCount(run.files_read),
  },
  {
    header: 'Took',
    numeric: true,
    optional: true,
    cell: (run) => !isActive(run) && formatDuration(run.duration_ms),
  },
  { header: 'Started', numeric: true, cell: ({ started_at }) => <TimeAgo time={started_at} /> },
];

export function RunTable({ runs, acrossPipelines }: { runs: readonly Run[]; acrossPipelines?: boolean }) {
  const columns = acrossPipelines ? [STATUS, PIPELINE, ...FACTS] : [STATUS, ...FACTS];
  return <Table label="Runs" linked columns={columns} rows={runs} rowKey={({ id }) => id} />;
}
