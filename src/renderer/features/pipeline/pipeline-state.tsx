import { CirclePause } from 'lucide-react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { useActiveRun } from '../../api/active-runs.ts';
import { Badge } from '../../ui/badge.tsx';
import { Spinner } from '../../ui/loading.tsx';
import { STATUS_LOOKS } from '../../ui/run-status.tsx';
import { type Tone, TONE_ICONS } from '../../ui/tone.ts';
import styles from './pipeline.module.css';

interface Props {
  pipeline: PipelineSummary;
}

export const hasRows = ({ tables }: PipelineSummary) => tables.some(({ rows }) => rows);

function usePipelineState(pipeline: PipelineSummary): { label: string; tone: Tone; isBusy?: boolean } {
  const { slug, problems, lastRun } = pipeline;
  const active = useActiveRun(slug);
  if (active) return { ...STATUS_LOOKS[active.status], isBusy: true };
  if (pipeline.paused) return { label: 'Paused', tone: 'warning' };
  if (problems.length > 0) return { label: 'Invalid config', tone: 'danger' };
  if (lastRun && lastRun.status !== 'completed') return STATUS_LOOKS[lastRun.status];
  return hasRows(pipeline)
    ? { label: 'Up to date', tone: 'success' }
    : { label: 'No rows yet', tone: 'neutral' };
}

export function PipelineStateBadge({ pipeline }: Props) {
  const { label, tone, isBusy } = usePipelineState(pipeline);
  return (
    <Badge tone={tone}>
      {isBusy && <Spinner />}
      {label}
    </Badge>
  );
}

/** Shows nothing while all is well. */
export function PipelineStateIcon({ pipeline }: Props) {
  const { label, tone, isBusy } = usePipelineState(pipeline);
  if (!isBusy && tone !== 'warning' && tone !== 'danger') return null;
  const Icon = pipeline.paused ? CirclePause : TONE_ICONS[tone];
  return (
    <span className={styles.stateIcon} data-tone={tone} title={label}>
      {isBusy ? <Spinner /> : <Icon aria-label={label} />}
    </span>
  );
}
