import { Ellipsis, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { FetchEvent, ImportStatus } from '../../../shared/api/imports.ts';
import { describeTiming } from '../../../shared/schedule.ts';
import { call } from '../../api/client.ts';
import { Link } from '../../navigation/link.tsx';
import { navigate } from '../../navigation/navigate.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { formatCount, plural } from '../../ui/format.ts';
import { Card, Stack } from '../../ui/layout.tsx';
import { Menu } from '../../ui/menu.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { attempt } from '../../ui/toast.tsx';
import { labelOf } from '../editor/form/labels.ts';
import { Facts, When } from './facts.tsx';
import styles from './imports.module.css';

const EVENTS_AT_FIRST = 3;

const OUTCOMES = {
  written: <Badge tone="success">Written</Badge>,
  unchanged: <Badge>Unchanged</Badge>,
  skipped: <Badge>Skipped</Badge>,
  failed: <Badge tone="danger">Failed</Badge>,
};

const count = (header: string, key: keyof FetchEvent['counts'], optional = true): Column<FetchEvent> => ({
  header,
  numeric: true,
  optional,
  cell: ({ counts }) => (counts[key] === undefined ? '' : formatCount(counts[key])),
});

const COLUMNS: Column<FetchEvent>[] = [
  {
    header: 'When',
    cell: ({ runId, at }) => (
      <Link to={{ screen: 'run', id: runId }}>
        <When time={at} />
      </Link>
    ),
  },
  { header: 'Result', cell: ({ outcome }) => OUTCOMES[outcome] },
  { header: 'Why', cell: ({ reason }) => <span className="muted">{reason}</span>, grow: true },
  count('Rows', 'rows_in', false),
  count('New', 'rows_inserted'),
  count('Updated', 'rows_updated'),
  count('Removed', 'rows_removed'),
];

function History({ name, history }: ImportStatus) {
  const [showsAll, setShowsAll] = useState(false);
  if (history.length === 0) return null;
  const rows = showsAll ? history : history.slice(0, EVENTS_AT_FIRST);
  return (
    <>
      <div className={styles.framed}>
        <Table
          label={`Fetches of ${name}`}
          columns={COLUMNS}
          rows={rows}
          rowKey={({ runId }) => runId}
          linked
        />
      </div>
      {history.length > EVENTS_AT_FIRST && (
        <div>
          <Button size="sm" variant="ghost" onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show ${history.length - EVENTS_AT_FIRST} earlier`}
          </Button>
        </div>
      )}
    </>
  );
}

function describeSchedule({ type, schedule }: ImportStatus): string {
  if (schedule) return `${describeTiming(schedule)}${schedule.enabled ? '' : ', turned off'}`;
  return type === 'table' ? 'When its table changes' : 'By hand';
}

const LITERAL = {
  code: 'config',
  message: 'A password or token is written out in this import, so the pipeline does not run.',
  hint: 'Saving the import moves it to the keychain.',
};

export function ImportCard({ slug, status }: { slug: string; status: ImportStatus }) {
  const { id, name, type, origin, table, nextRun, history, kept, activeRun } = status;
  const [last] = history;
  const edit = () => navigate({ screen: 'imports', slug, edit: id });
  async function remove() {
    const message = 'It stops fetching. Its rows and its kept fetches stay in the lake.';
    if (await confirm({ title: `Remove ${name}?`, message, action: 'Remove import' })) {
      await call('imports.remove', { slug, id });
    }
  }
  const actions = (
    <>
      {activeRun && (
        <Button onPress={() => attempt(() => call('runs.cancel', { id: activeRun }))}>Cancel run</Button>
      )}
      <Button
        icon={RefreshCw}
        isPending={activeRun !== null}
        onPress={() => attempt(() => call('imports.fetch', { slug, id }))}
      >
        Fetch now
      </Button>
      <Menu
        actions={[
          { id: 'edit', title: 'Edit', icon: Pencil, run: edit },
          { id: 'remove', title: 'Remove…', icon: Trash2, danger: true, run: remove },
        ]}
      >
        <IconButton icon={Ellipsis} label={`More for ${name}`} />
      </Menu>
    </>
  );
  const problem = status.hasLiteralSecret ? LITERAL : last?.problem;
  return (
    <Card
      title={name}
      description={type === 'table' ? `From ${origin}` : `${labelOf(type)} from ${origin}`}
      actions={actions}
    >
      <Stack>
        <Facts
          facts={{
            Table: <Link to={{ screen: 'table', slug, table }}>{table}</Link>,
            Schedule: describeSchedule(status),
            'Next run': nextRun ? <When time={nextRun} /> : 'None',
            Kept:
              type === 'table'
                ? 'Read in place'
                : kept > 0
                  ? plural(kept, 'fetch', 'fetches')
                  : 'Nothing yet',
          }}
        />
        {problem && (
          <ProblemCard problem={{ ...problem, path: undefined }}>
            {problem.code.startsWith('secret') ? (
              <Button onPress={() => navigate({ screen: 'settings' })}>Open secrets</Button>
            ) : (
              <Button onPress={edit}>Edit import</Button>
            )}
          </ProblemCard>
        )}
        <History {...status} />
      </Stack>
    </Card>
  );
}
