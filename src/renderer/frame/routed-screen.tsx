import { Compass, Plus, Workflow } from 'lucide-react';
import { useEffect } from 'react';
import { useLake, usePipeline } from '../api/lake-store.ts';
import { useQuery } from '../api/use-query.ts';
import { runCommand } from '../commands/commands.ts';
import { hasRows } from '../features/pipeline/pipeline-state.tsx';
import { navigate } from '../navigation/navigate.ts';
import { type Route, screenKey, slugOf } from '../navigation/routes.ts';
import { Button } from '../ui/button.tsx';
import { EmptyState } from '../ui/layout.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { PaneBoundary } from '../ui/pane-boundary.tsx';
import { PipelineFrame } from './pipeline-frame.tsx';
import { homeRoute, isTab, SCREENS } from './registry.ts';
import { SettingsScreen } from './settings-screen.tsx';

/** Opens on something to look at: the user's own data, else the sample, else a pipeline that waits for files. */
function Start() {
  const first = useLake(({ pipelines }) => {
    const filled = pipelines.filter(hasRows);
    return filled.find(({ sample }) => !sample) ?? filled[0] ?? pipelines[0];
  });
  useEffect(() => first && navigate(homeRoute(first), { replace: true }), [first]);
  if (first) return null;
  return (
    <EmptyState
      icon={Workflow}
      title="This lake is empty"
      description="A pipeline turns a folder of files into tables."
    >
      <Button variant="primary" icon={Plus} onPress={() => runCommand('pipeline.new')}>
        New pipeline
      </Button>
    </EmptyState>
  );
}

function NotFound({ description }: { description: string }) {
  return (
    <EmptyState icon={Compass} title="Nothing here" description={description}>
      <Button onPress={() => navigate({ screen: 'start' })}>Go to the start</Button>
    </EmptyState>
  );
}

/** A pipeline that was made a moment ago is not in the store yet, so the service has the last word. */
function MissingPipeline({ slug }: { slug: string }) {
  return (
    <Loaded query={useQuery('pipelines.list', {}, ['pipeline.changed'])}>
      {(pipelines) =>
        !pipelines.some((pipeline) => pipeline.slug === slug) && (
          <NotFound
            description={`This lake has no pipeline "${slug}". It may have been renamed or deleted.`}
          />
        )
      }
    </Loaded>
  );
}

export function RoutedScreen({ route }: { route: Route }) {
  const { screen, ...params } = route;
  const slug = slugOf(route);
  const pipeline = usePipeline(slug);
  const Screen = SCREENS[screen];

  if (screen === 'start') return <Start />;
  if (screen === 'settings') return <SettingsScreen />;
  if (slug && !pipeline) return <MissingPipeline slug={slug} />;
  if (!Screen) return <NotFound description="Tarn has no screen at this address." />;

  const content = (
    <PaneBoundary key={screenKey(route)}>
      <Screen {...params} />
    </PaneBoundary>
  );
  if (!pipeline || !isTab(route)) return content;
  return (
    <PipelineFrame pipeline={pipeline} tab={screen}>
      {content}
    </PipelineFrame>
  );
}
