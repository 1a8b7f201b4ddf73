import { Play } from 'lucide-react';
import { call } from '../../api/client.ts';
import { pipelineName, usePipeline } from '../../api/lake-store.ts';
import { useRoute } from '../../navigation/navigate.ts';
import { slugOf } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { attempt } from '../../ui/toast.tsx';
import { announceRun } from '../runs/run-actions.ts';

const HINT =
  'New files wait. Resuming brings its tables up to date again, so first mend or remove what went wrong.';

const resume = (slug: string) =>
  attempt(async () =>
    announceRun(await call('pipelines.resume', { slug }), `${pipelineName(slug)} is resumed`),
  );

/** Stands above every screen of a paused pipeline. */
export function PauseNotice() {
  const pipeline = usePipeline(useRoute(slugOf));
  if (!pipeline?.paused) return null;
  return (
    <ProblemCard problem={{ ...pipeline.paused, hint: HINT }} tone="warning">
      <Button icon={Play} onPress={() => resume(pipeline.slug)}>
        Resume
      </Button>
    </ProblemCard>
  );
}
