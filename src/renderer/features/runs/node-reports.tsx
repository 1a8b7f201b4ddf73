import type { NodeReport, Run, StepReport } from '../../../shared/run.ts';
import { Link } from '../../navigation/link.tsx';
import { Badge } from '../../ui/badge.tsx';
import { formatCount, formatDuration } from '../../ui/format.ts';
import { Card, Row, Spacer } from '../../ui/layout.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import type { Tone } from '../../ui/tone.ts';
import { describeCounts } from './run-words.ts';
import styles from './runs.module.css';

const OUTCOMES: Record<NodeReport['outcome'], { label: string; tone: Tone }> = {
  written: { label: 'Written', tone: 'success' },
  unchanged: { label: 'Left alone', tone: 'neutral' },
  failed: { label: 'Failed', tone: 'danger' },
  skipped: { label: 'Skipped', tone: 'neutral' },
};

function describeStep({ fan_out, misses, missed_values = [] }: StepReport): string {
  const commonest = missed_values.length > 0 ? `: ${missed_values.join(', ')}` : '';
  return [
    fan_out && `${formatCount(fan_out)} added by keys that match more than once`,
    misses && `${formatCount(misses)} without a match${commonest}`,
  ]
    .filter(Boolean)
    .join('; ');
}

const STEP_COLUMNS: Column<StepReport & { number: number }>[] = [
  { header: '#', numeric: true, cell: ({ number }) => <span className="muted">{number}</span> },
  { header: 'Step', cell: ({ type }) => <code>{type}</code> },
  {
    header: 'Notes',
    grow: true,
    cell: (step) => <span title={describeStep(step)}>{describeStep(step)}</span>,
  },
  { header: 'Rows in', numeric: true, cell: ({ rows_in }) => formatCount(rows_in) },
  { header: 'Rows out', numeric: true, cell: ({ rows_out }) => formatCount(rows_out) },
];

/** A stage has the same colour in every bar. */
const STAGES = ['list', 'read', 'evaluate', 'dedup', 'write', 'commit', 'fetch'];

function Timings({ timings }: Pick<NodeReport, 'timings'>) {
  const stages = Object.entries(timings).map(([stage, milliseconds]) => ({
    stage,
    milliseconds,
    background: `var(--chart-${STAGES.indexOf(stage) + 1})`,
  }));
  if (stages.length === 0) return null;
  return (
    <>
      <div className={styles.timeBar}>
        {stages.map(({ stage, milliseconds, background }) => (
          <span key={stage} style={{ flexGrow: milliseconds + 1, background }} />
        ))}
      </div>
      <Row gap={4}>
        {stages.map(({ stage, milliseconds, background }) => (
          <span key={stage} className={styles.stage}>
            <i style={{ background }} />
            {stage} <strong>{formatDuration(milliseconds)}</strong>
          </span>
        ))}
      </Row>
    </>
  );
}

function Report({ run, node }: { run: Run; node: NodeReport }) {
  const { label, tone } = OUTCOMES[node.outcome];
  const slug = run.pipeline;
  return (
    <div className={styles.node}>
      <Row>
        <Link to={{ screen: 'table', slug, table: node.table }}>{node.table}</Link>
        <Badge tone={tone}>{label}</Badge>
        <span className="muted">{node.reason}</span>
        <Spacer />
        <span className="figures">
          {describeCounts(node.counts, run.full || node.rebuilt ? 'written' : 'new')}
        </span>
        {node.kind !== 'restore' && (
          <span className="muted">
            by {node.kind} <Link to={{ screen: 'editor', slug, node: node.id }}>{node.id}</Link>
          </span>
        )}
      </Row>
      {node.outcome === 'written' && <Timings timings={node.timings} />}
      {node.steps && node.steps.length > 0 && (
        <Card flush>
          <Table
            label={`Steps of ${node.id}`}
            columns={STEP_COLUMNS}
            rows={node.steps.map((step, index) => ({ ...step, number: index + 1 }))}
            rowKey={({ number }) => number}
          />
        </Card>
      )}
    </div>
  );
}

/** Why each table was written or left alone, and where the time went. */
export function NodeReports({ run }: { run: Run }) {
  if (run.nodes.length === 0) return null;
  return (
    <Card title="Tables" flush>
      {run.nodes.map((node) => (
        <Report key={`${node.kind} ${node.id}`} run={run} node={node} />
      ))}
    </Card>
  );
}
