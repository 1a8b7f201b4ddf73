import type { Run } from '../../../shared/run.ts';
import { useProgress } from '../../api/active-runs.ts';
import { Card, Row, Spacer, Stack } from '../../ui/layout.tsx';
import { ProgressBar } from '../../ui/loading.tsx';
import { describeRun } from './run-words.ts';

const percent = new Intl.NumberFormat(undefined, { style: 'percent' });

export function RunProgress({ run }: { run: Run }) {
  const { stage, fraction } = useProgress(run.id) ?? {};
  return (
    <Card>
      <Stack gap={2}>
        <Row>
          <strong>{describeRun(run)}</strong>
          <span className="muted">{stage}</span>
          <Spacer />
          {fraction !== undefined && <span className="muted figures">{percent.format(fraction)}</span>}
        </Row>
        <ProgressBar label="Progress of the run" fraction={fraction} />
      </Stack>
    </Card>
  );
}
