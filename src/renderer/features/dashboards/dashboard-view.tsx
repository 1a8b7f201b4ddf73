import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import type { Bindings, DashboardResult, Figure } from '../../../shared/api/dashboards.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { confirm } from '../../ui/dialog.tsx';
import { PageBody, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { preload } from '../feature.ts';
import styles from './dashboards.module.css';
import { Filters } from './filters.tsx';
import { seriesColours } from './panels/colours.ts';
import { Chart, PanelCard } from './panels/panel-card.tsx';

// The charts' code arrives while the queries run.
preload(Chart);

/** Each dashboard's filters, which stay while the user looks at other screens. */
const useChosen = create<Record<string, Record<string, string>>>(() => ({}));

interface DashboardViewProps {
  slug: string;
  id: string;
  /** What stands before and after the filters, and above the panels. */
  leading?: ReactNode;
  trailing?: ReactNode;
  notices?: ReactNode;
  onDrill: (figure: Figure, title: string) => void;
}

function Panels({ slug, id, result, onDrill }: DashboardViewProps & { result: DashboardResult }) {
  const { panels, params, period } = result;
  const colours = useMemo(() => seriesColours(panels), [panels]);

  async function remove(panel: number, title: string) {
    const message = `"${title}" and its query will be taken out of dashboards/${id}.json.`;
    if (await confirm({ title: 'Remove this panel?', message, action: 'Remove panel' }))
      await call('dashboards.removePanel', { slug, id, panel, title });
  }

  if (panels.length === 0)
    return <p className="muted">No panels yet. Add a query's result from the console.</p>;
  return (
    <div className={styles.grid}>
      {panels.map((panel, index) => (
        <PanelCard
          key={`${index} ${panel.title}`}
          panel={panel}
          period={period}
          currency={typeof params.currency === 'string' ? params.currency : null}
          colours={colours[index]!}
          onRemove={() => remove(index, panel.title)}
          onDrill={
            panel.drills
              ? (picked: Bindings, title: string) =>
                  onDrill({ panel: index, params: { ...params, ...picked } }, title)
              : undefined
          }
        />
      ))}
    </div>
  );
}

export function DashboardView(props: DashboardViewProps) {
  const { slug, id, leading, trailing, notices } = props;
  const key = `${slug}/${id}`;
  const chosen = useChosen((all) => all[key]);
  const query = useQuery('dashboards.run', { slug, id, chosen }, ['tables.changed', 'pipeline.changed']);

  function choose(name: string, value: string | undefined) {
    const { [name]: _, ...others } = chosen ?? {};
    useChosen.setState({ [key]: value === undefined ? others : { ...others, [name]: value } });
  }

  return (
    <div className={styles.dashboard} aria-busy={query.loading}>
      <Toolbar label="Filters">
        {leading}
        {query.data && <Filters result={query.data} onChange={choose} />}
        <Spacer />
        {trailing}
      </Toolbar>
      <PageBody width="full">
        {notices}
        <Loaded query={query}>{(result) => <Panels {...props} result={result} />}</Loaded>
      </PageBody>
    </div>
  );
}
