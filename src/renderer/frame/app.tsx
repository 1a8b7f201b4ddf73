import { type ComponentType, useEffect } from 'react';
import { useLake } from '../api/lake-store.ts';
import { useQuery } from '../api/use-query.ts';
import { FEATURES } from '../features/index.ts';
import { useRoute } from '../navigation/navigate.ts';
import { screenKey } from '../navigation/routes.ts';
import { OpenDialogs } from '../ui/dialog.tsx';
import { PaneBoundary } from '../ui/pane-boundary.tsx';
import { Toasts } from '../ui/toast.tsx';

export function App() {
  const route = useRoute();
  const { data: info } = useQuery('lake.info', {});
  const { data: pipelines } = useQuery('pipelines.list', {}, ['pipeline.changed', 'run.changed']);
  useEffect(() => pipelines && useLake.setState({ info, pipelines }), [info, pipelines]);
  const Screen = FEATURES.map(({ screens }) => screens?.[route.screen]).find(Boolean) as
    | ComponentType
    | undefined;
  return (
    <main style={{ display: 'flex', flexDirection: 'column', height: '100%', background: 'var(--bg)' }}>
      <PaneBoundary key={screenKey(route)}>{Screen && <Screen {...(route as object)} />}</PaneBoundary>
      <OpenDialogs />
      <Toasts />
    </main>
  );
}
