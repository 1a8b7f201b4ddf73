import { LayoutDashboard } from 'lucide-react';
import type { Figure } from '../../../shared/api/dashboards.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { EmptyState } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Select } from '../../ui/select.tsx';
import { lazyNamed } from '../feature.ts';
import { ownDashboards } from '../spending/is-spending.ts';
import { DashboardView } from './dashboard-view.tsx';
import styles from './dashboards.module.css';

const QueryView = lazyNamed(() => import('../viewer/query-view.tsx'), 'QueryView');

function DrillRows({ slug, id, figure }: { slug: string; id: string; figure: Figure }) {
  const drill = useQuery('dashboards.drill', { slug, id, panel: figure.panel });
  return (
    <div className={styles.drill}>
      <Loaded query={drill}>
        {({ sql }) => <QueryView sql={sql} params={figure.params} label="Rows" />}
      </Loaded>
    </div>
  );
}

export function DashboardsScreen({ slug, id: linked }: Routes['dashboards']) {
  const pipeline = usePipeline(slug);
  const names = useQuery('dashboards.list', { slug }, ['pipeline.changed']).data;
  const ids = pipeline ? ownDashboards(pipeline) : [];
  const id = ids.find((one) => one === linked) ?? ids[0];
  if (id === undefined) {
    return (
      <EmptyState
        icon={LayoutDashboard}
        title="No dashboards yet"
        description="Run a query in the console, and add its result to a dashboard."
      >
        <Button variant="primary" onPress={() => navigate({ screen: 'console' })}>
          Open the console
        </Button>
      </EmptyState>
    );
  }

  const chooser = ids.length > 1 && (
    <Select
      label="Dashboard"
      hideLabel
      options={ids.map((one) => ({ id: one, label: names?.find((named) => named.id === one)?.name ?? one }))}
      value={id}
      onChange={(next) => navigate({ screen: 'dashboards', slug, id: next })}
    />
  );
  return (
    <DashboardView
      key={id}
      slug={slug}
      id={id}
      leading={chooser || <strong>{names?.find((named) => named.id === id)?.name}</strong>}
      onDrill={(figure, title) =>
        openDialog((close) => (
          <Dialog title={title} size="lg" onClose={close}>
            <DrillRows slug={slug} id={id} figure={figure} />
          </Dialog>
        ))
      }
    />
  );
}
