import { FilePlus2 } from 'lucide-react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { OVERVIEW } from '../../../shared/api/spending.ts';
import { useActiveRun } from '../../api/active-runs.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { PageBody } from '../../ui/layout.tsx';
import { chooseFiles } from '../add-files/add-files.tsx';
import { DropPrompt } from '../add-files/drop-prompt.tsx';
import { DashboardView } from '../dashboards/dashboard-view.tsx';
import { isQuestion } from '../problems/is-question.ts';
import { PipelineProblems } from '../problems/problem-list.tsx';
import { RunProgress } from '../runs/run-progress.tsx';
import { OpenQuestions } from '../statements/question-card.tsx';
import { hasTransactions } from './is-spending.ts';
import { TransactionList } from './transaction-list.tsx';

/** What keeps files out of the figures. A question has a card of its own. */
function Notices({ pipeline }: { pipeline: PipelineSummary }) {
  const { slug, lastRun } = pipeline;
  const others = lastRun && { ...lastRun, problems: lastRun.problems.filter((one) => !isQuestion(one)) };
  return (
    <>
      {lastRun?.problems.some(isQuestion) && <OpenQuestions slug={slug} />}
      <PipelineProblems pipeline={{ ...pipeline, lastRun: others }} />
    </>
  );
}

function NothingYet({ pipeline }: { pipeline: PipelineSummary }) {
  const active = useActiveRun(pipeline.slug);
  return (
    <PageBody>
      <Notices pipeline={pipeline} />
      {active && <RunProgress run={active} />}
      <DropPrompt pipeline={pipeline} />
    </PageBody>
  );
}

export function SpendingScreen({ slug }: { slug: string }) {
  const pipeline = usePipeline(slug);
  if (!pipeline) return null;
  if (!hasTransactions(pipeline)) return <NothingYet pipeline={pipeline} />;
  return (
    <DashboardView
      slug={slug}
      id={OVERVIEW}
      notices={<Notices pipeline={pipeline} />}
      trailing={
        <Button variant={pipeline.sample ? 'primary' : 'default'} icon={FilePlus2} onPress={chooseFiles}>
          {pipeline.sample ? 'Add your own file…' : 'Add files…'}
        </Button>
      }
      onDrill={(figure, title) =>
        openDialog((close) => (
          <Dialog title={title} size="lg" onClose={close}>
            <TransactionList slug={slug} figure={figure} />
          </Dialog>
        ))
      }
    />
  );
}
