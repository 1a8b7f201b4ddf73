import type { RunStatus } from '../../shared/run.ts';
import styles from './badge.module.css';
import { Badge } from './badge.tsx';
import type { Tone } from './tone.ts';

export const STATUS_LOOKS: Record<RunStatus, { label: string; tone: Tone }> = {
  queued: { label: 'Queued', tone: 'neutral' },
  running: { label: 'Running', tone: 'accent' },
  completed: { label: 'Completed', tone: 'success' },
  attention: { label: 'Needs attention', tone: 'warning' },
  failed: { label: 'Failed', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  interrupted: { label: 'Interrupted', tone: 'neutral' },
};

export function RunStatusBadge({ status }: { status: RunStatus }) {
  const { label, tone } = STATUS_LOOKS[status];
  return (
    <Badge tone={tone}>
      <span className={styles.dot} data-pulsing={status === 'running'} />
      {label}
    </Badge>
  );
}
