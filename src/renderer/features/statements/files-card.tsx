import { useState } from 'react';
import type { StatementsOverview, StatementSummary } from '../../../shared/api/statements.ts';
import { BALANCE_NAMES } from '../../../shared/statement-words.ts';
import { call } from '../../api/client.ts';
import { Link } from '../../navigation/link.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { formatCount } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Pager } from '../../ui/pager.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { attempt } from '../../ui/toast.tsx';
import type { Tone } from '../../ui/tone.ts';
import { announce, formatDays } from './use-statements.ts';

const PAGE_SIZE = 50;

const BALANCE_TONES: Record<StatementSummary['balances'], Tone> = {
  reconciled: 'success',
  broken: 'danger',
  unchecked: 'neutral',
};

export function StateBadge({ statement: { problem, question, balances } }: { statement: StatementSummary }) {
  if (problem) return <Badge tone="warning">{question ? 'Needs an answer' : 'Held back'}</Badge>;
  return <Badge tone={BALANCE_TONES[balances]}>{BALANCE_NAMES[balances]}</Badge>;
}

const count = (rows: number | undefined) => (rows ? formatCount(rows) : <span className="muted">–</span>);

const FACTS: Column<StatementSummary>[] = [
  { header: 'Account', optional: true, cell: ({ accounts }) => accounts.join(', ') },
  {
    header: 'Dates',
    optional: true,
    cell: ({ days }) => <span className="muted figures">{days && formatDays(days)}</span>,
  },
  { header: 'Counted', numeric: true, cell: ({ fates }) => count(fates.transaction) },
  { header: 'Already there', numeric: true, optional: true, cell: ({ fates }) => count(fates.duplicate) },
  { header: 'State', cell: (statement) => <StateBadge statement={statement} /> },
];

export function FilesCard({ slug, statements }: { slug: string; statements: StatementSummary[] }) {
  const [offset, setOffset] = useState(0);
  const ordered = statements.toReversed().sort((a, b) => Number(!a.problem) - Number(!b.problem));
  const rows = ordered.slice(offset, offset + PAGE_SIZE);
  const file: Column<StatementSummary> = {
    header: 'File',
    grow: true,
    cell: ({ id, name, inFolder }) => (
      <>
        <Link to={{ screen: 'statements', slug, file: id }}>{name}</Link>
        {!inFolder && <span className="muted"> · kept copy</span>}
      </>
    ),
  };
  const page = { offset, pageSize: PAGE_SIZE, shown: rows.length, total: ordered.length };
  return (
    <Card
      title="Statements"
      description="Tarn keeps a copy of each, so you can overwrite or tidy your downloads."
      actions={<Pager {...page} hasMore={offset + PAGE_SIZE < ordered.length} onChange={setOffset} />}
      flush
    >
      <Table
        label="Statements"
        linked
        columns={[file, ...FACTS]}
        rows={rows}
        rowKey={({ source, id }) => `${source}/${id}`}
      />
    </Card>
  );
}

type Forgotten = StatementsOverview['forgotten'][number];

export function ForgottenCard({ slug, files }: { slug: string; files: Forgotten[] }) {
  const recall = async (file: Forgotten) =>
    announce('Counted again', await call('statements.recall', { slug, ...file }), true);
  const columns: Column<Forgotten>[] = [
    { header: 'File', grow: true, cell: ({ file }) => file },
    {
      header: 'Action',
      hideHeader: true,
      cell: (file) => (
        <Button size="sm" onPress={() => attempt(() => recall(file))}>
          Count again
        </Button>
      ),
    },
  ];
  return (
    <Card title="Forgotten" description="These files are still in the folder, and do not count." flush>
      <Table label="Forgotten files" columns={columns} rows={files} rowKey={({ file }) => file} />
    </Card>
  );
}
