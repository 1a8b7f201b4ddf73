import type { Fate, StatementDetail, StatementLine } from '../../../shared/api/statements.ts';
import { describeFates, FATE_NAMES, listFates } from '../../../shared/statement-words.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatDate, formatMoney } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { Pager } from '../../ui/pager.tsx';
import { FilterSelect } from '../../ui/select.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import type { Tone } from '../../ui/tone.ts';
import { Amount } from './transactions-table.tsx';

export const PAGE_LINES = 100;

const FATE_TONES: Partial<Record<Fate, Tone>> = {
  transaction: 'success',
  duplicate: 'accent',
  superseded: 'warning',
  pending: 'warning',
  reverted: 'warning',
};

function Content({ row, text, original }: StatementLine) {
  if (!row) return <code className="muted">{text}</code>;
  return (
    <>
      {row.description}
      {original && <span className="muted">{` · line ${original.line} of ${original.name}`}</span>}
    </>
  );
}

const COLUMNS: Column<StatementLine>[] = [
  { header: 'Line', numeric: true, cell: ({ line }) => <span className="muted">{line}</span> },
  { header: 'Outcome', cell: ({ fate }) => <Badge tone={FATE_TONES[fate]}>{FATE_NAMES[fate]}</Badge> },
  { header: 'Date', cell: ({ row }) => <span className="figures">{row && formatDate(row.date)}</span> },
  { header: 'Description', grow: true, cell: (line) => <Content {...line} /> },
  { header: 'Amount', numeric: true, cell: ({ row }) => row && <Amount row={row} /> },
  {
    header: 'Balance',
    numeric: true,
    optional: true,
    cell: ({ row }) => (
      <span className="muted">{row?.balance && formatMoney(row.balance, row.currency)}</span>
    ),
  },
];

interface LinesCardProps extends Pick<StatementDetail, 'summary' | 'lines' | 'total'> {
  fate?: Fate;
  offset: number;
  onChange: (view: { fate?: Fate; offset: number }) => void;
}

export function LinesCard({ summary: { fates }, lines, total, fate, offset, onChange }: LinesCardProps) {
  const options = listFates(fates).map((each) => ({ id: each.fate, label: FATE_NAMES[each.fate] }));
  const page = {
    offset,
    pageSize: PAGE_LINES,
    shown: lines.length,
    total,
    hasMore: offset + PAGE_LINES < total,
  };
  const actions = (
    <Row>
      <Pager {...page} onChange={(next) => onChange({ fate, offset: next })} />
      <FilterSelect
        label="Outcome"
        options={options}
        value={fate}
        onChange={(next) => onChange({ fate: next, offset: 0 })}
      />
    </Row>
  );
  return (
    <Card title="Every line" description={describeFates(fates)} actions={actions} flush>
      <Table label="Lines" columns={COLUMNS} rows={lines} rowKey={(_, index) => index} />
    </Card>
  );
}
