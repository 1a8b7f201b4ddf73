import { FilePlus2, FolderPlus } from 'lucide-react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { RUN_EVENTS, useActiveRun } from '../../api/active-runs.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { Card, EmptyState, PageBody } from '../../ui/layout.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { chooseFiles } from '../add-files/add-files.tsx';
import { DropPrompt } from '../add-files/drop-prompt.tsx';
import { lazyNamed } from '../feature.ts';
import { PipelineProblems } from '../problems/problem-list.tsx';
import { RunProgress } from '../runs/run-progress.tsx';
import { RunTable } from '../runs/run-table.tsx';
import { SourcesCard, TablesCard } from './contents-cards.tsx';
import { hasRows } from './pipeline-state.tsx';
import styles from './pipeline.module.css';

const FirstRows = lazyNamed(() => import('./first-rows.tsx'), 'FirstRows');

const RECENT_RUNS = 6;

function RecentRuns({ slug }: { slug: string }) {
  const { data: runs } = useQuery('runs.list', { slug, limit: RECENT_RUNS }, RUN_EVENTS);
  if (!runs?.length) return null;
  const all = (
    <Button variant="ghost" size="sm" onPress={() => navigate({ screen: 'history', slug })}>
      All runs
    </Button>
  );
  return (
    <Card title="Recent runs" actions={all} flush>
      <RunTable runs={runs} />
    </Card>
  );
}

const SAMPLE_NOTE = {
  code: 'sample',
  message: 'This sample is invented data to look around in.',
  hint: 'Drop an export from your own bank anywhere on this window. It goes into a pipeline of your own.',
};

function SampleNote() {
  return (
    <ProblemCard problem={SAMPLE_NOTE} tone="accent">
      <Button variant="primary" icon={FilePlus2} onPress={chooseFiles}>
        Add your own file…
      </Button>
    </ProblemCard>
  );
}

function NextStep({ pipeline }: { pipeline: PipelineSummary }) {
  const { slug, sources, tables, problems } = pipeline;
  if (hasRows(pipeline) || problems.length > 0) return null;
  if (sources.length > 0) return <DropPrompt pipeline={pipeline} />;
  if (tables.length > 0) return null;
  return (
    <Card>
      <EmptyState
        icon={FolderPlus}
        title="Nothing to read yet"
        description="Give this pipeline a source, which is a folder of files, or an import from the web or a database."
      >
        <Button variant="primary" onPress={() => navigate({ screen: 'editor', slug })}>
          Open the editor
        </Button>
      </EmptyState>
    </Card>
  );
}

export function OverviewScreen({ slug }: { slug: string }) {
  const pipeline = usePipeline(slug);
  const active = useActiveRun(slug);
  if (!pipeline) return null;
  const filled = pipeline.tables.find(({ rows }) => rows);
  return (
    <PageBody>
      <PipelineProblems pipeline={pipeline} />
      {pipeline.sample && <SampleNote />}
      {active && !filled && <RunProgress run={active} />}
      <NextStep pipeline={pipeline} />
      <div className={styles.contents}>
        {pipeline.tables.length > 0 && <TablesCard pipeline={pipeline} />}
        {pipeline.sources.length > 0 && <SourcesCard pipeline={pipeline} />}
      </div>
      {filled && <FirstRows slug={slug} table={filled} />}
      {/* Below the rows, so that a short run does not make them jump. */}
      {active && filled && <RunProgress run={active} />}
      <RecentRuns slug={slug} />
    </PageBody>
  );
}
