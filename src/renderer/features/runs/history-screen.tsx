import { Activity } from 'lucide-react';
import { useState } from 'react';
import { RUN_STATUSES, type RunStatus, type Trigger, TRIGGERS } from '../../../shared/run.ts';
import { RUN_EVENTS } from '../../api/active-runs.ts';
import { useLake } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, PageHeader, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { STATUS_LOOKS } from '../../ui/run-status.tsx';
import { FilterSelect } from '../../ui/select.tsx';
import { RunTable } from './run-table.tsx';
import { TRIGGER_NAMES } from './run-words.ts';

const PAGE_SIZE = 100;
const STATUS_OPTIONS = RUN_STATUSES.map((id) => ({ id, label: STATUS_LOOKS[id].label }));
const TRIGGER_OPTIONS = TRIGGERS.map((id) => ({ id, label: TRIGGER_NAMES[id] }));

interface Filters {
  slug?: string;
  status?: RunStatus;
  trigger?: Trigger;
}

/** One pipeline's runs or, without `slug`, everyone's. */
export function RunHistory({ slug }: { slug?: string }) {
  const pipelines = useLake((lake) => lake.pipelines);
  const [{ offset, ...filters }, setView] = useState<Filters & { offset: number }>({ offset: 0 });
  const filterBy = (change: Filters) => setView({ ...filters, ...change, offset: 0 });
  // The one run more than a page tells whether there is another page.
  const query = useQuery('runs.list', { slug, ...filters, offset, limit: PAGE_SIZE + 1 }, RUN_EVENTS);
  const found = query.data?.length ?? 0;

  const empty = Object.values(filters).some(Boolean) ? (
    <EmptyState icon={Activity} title="No run matches" description="Loosen a filter to see more.">
      <Button onPress={() => setView({ offset: 0 })}>Clear filters</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={Activity}
      title="No runs yet"
      description="A pipeline runs by itself when its files change. Drop a file on this window to start one."
    />
  );

  return (
    <>
      <Toolbar label="Filters">
        {!slug && (
          <FilterSelect
            label="Pipeline"
            options={pipelines.map((pipeline) => ({ id: pipeline.slug, label: pipeline.name }))}
            value={filters.slug}
            onChange={(chosen) => filterBy({ slug: chosen })}
          />
        )}
        <FilterSelect
          label="Status"
          options={STATUS_OPTIONS}
          value={filters.status}
          onChange={(status) => filterBy({ status })}
        />
        <FilterSelect
          label="Trigger"
          options={TRIGGER_OPTIONS}
          value={filters.trigger}
          onChange={(trigger) => filterBy({ trigger })}
        />
        <Spacer />
        <Pager
          offset={offset}
          pageSize={PAGE_SIZE}
          shown={Math.min(found, PAGE_SIZE)}
          hasMore={found > PAGE_SIZE}
          onChange={(next) => setView({ ...filters, offset: next })}
        />
      </Toolbar>
      <Loaded query={query}>
        {(runs) =>
          found > 0 ? (
            <RunTable key={offset} runs={runs.slice(0, PAGE_SIZE)} acrossPipelines={!slug} />
          ) : (
            empty
          )
        }
      </Loaded>
    </>
  );
}

export function HistoryScreen() {
  return (
    <>
      <PageHeader title="Runs" />
      <RunHistory />
    </>
  );
}
