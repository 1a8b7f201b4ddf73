import type { BankTransaction } from '../../../shared/bank-reading.ts';
import { formatDate, formatMoney } from '../../ui/format.ts';
import { type Column, Table } from '../../ui/table.tsx';
import styles from './statements.module.css';

type Row = Pick<BankTransaction, 'date' | 'description' | 'amount'> & Partial<BankTransaction>;

export function Amount({ row: { amount, currency } }: { row: Row }) {
  return (
    <span className={amount.startsWith('-') ? undefined : styles.moneyIn}>
      {formatMoney(amount, currency, { signDisplay: 'exceptZero' })}
    </span>
  );
}

const COLUMNS: Column<Row>[] = [
  { header: 'Date', cell: ({ date }) => <span className="figures">{formatDate(date)}</span> },
  { header: 'Description', grow: true, cell: ({ description }) => description },
  { header: 'Amount', numeric: true, cell: (row) => <Amount row={row} /> },
];

/** Rows as they would be read. */
export function TransactionsTable({ label, rows }: { label: string; rows: readonly Row[] }) {
  return <Table label={label} columns={COLUMNS} rows={rows} rowKey={(_, index) => index} />;
}
