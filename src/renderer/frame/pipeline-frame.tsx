import { Ellipsis, Play, Square, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { useActiveRun } from '../api/active-runs.ts';
import { deletePipeline } from '../features/pipeline/delete-pipeline.ts';
import { PipelineStateBadge } from '../features/pipeline/pipeline-state.tsx';
import { cancelRun, startRun } from '../features/runs/run-actions.ts';
import { navigate } from '../navigation/navigate.ts';
import type { ScreenName } from '../navigation/routes.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { Menu } from '../ui/menu.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { attempt } from '../ui/toast.tsx';
import styles from './app.module.css';
import { actionsOf, tabRoute, TABS } from './registry.ts';

interface PipelineFrameProps {
  pipeline: PipelineSummary;
  tab: ScreenName;
  children: ReactNode;
}

function RunButton({ slug }: { slug: string }) {
  const active = useActiveRun(slug);
  return (
    <Button icon={active ? Square : Play} onPress={() => (active ? cancelRun(active) : startRun(slug))}>
      {active ? 'Cancel run' : 'Run'}
    </Button>
  );
}

export function PipelineFrame({ pipeline, tab, children }: PipelineFrameProps) {
  const { slug, name, sample } = pipeline;
  // A link can lead to a tab that the pipeline does not otherwise show.
  const tabs = TABS.filter(({ screen, shows }) => screen === tab || (shows?.(pipeline) ?? true));

  return (
    <>
      <div className={styles.aboveTabs}>
        <PageHeader title={name} detail={<PipelineStateBadge pipeline={pipeline} />}>
          {sample && (
            <Button variant="ghost" icon={Trash2} onPress={() => attempt(() => deletePipeline(pipeline))}>
              Remove sample
            </Button>
          )}
          <RunButton slug={slug} />
          <Menu actions={actionsOf(pipeline)}>
            <IconButton icon={Ellipsis} label="Pipeline menu" />
          </Menu>
        </PageHeader>
      </div>
      <Tabs
        label="Pipeline"
        tabs={tabs.map(({ screen, label }) => ({ id: screen, label }))}
        value={tab}
        onChange={(screen) => navigate(tabRoute(screen, slug))}
      >
        {children}
      </Tabs>
    </>
  );
}
