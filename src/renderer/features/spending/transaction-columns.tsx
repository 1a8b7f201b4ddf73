import type { Transaction } from '../../../shared/api/spending.ts';
import { formatDate, formatMoney } from '../../ui/format.ts';
import type { Column } from '../../ui/table.tsx';
import styles from './spending.module.css';

export function Amount({ amount, currency }: Pick<Transaction, 'amount' | 'currency'>) {
  return (
    <span className={styles.amount} data-in={Number(amount) > 0}>
      {formatMoney(amount, currency, { signDisplay: 'exceptZero' })}
    </span>
  );
}

/** The bank's own text, where it says more than the merchant's name. */
export function Original({ merchant, description }: Pick<Transaction, 'merchant' | 'description'>) {
  if (description?.toLowerCase() === merchant?.toLowerCase()) return null;
  return <span className="muted truncate">{description}</span>;
}

export const COLUMNS = {
  date: { header: 'Date', cell: ({ date }) => <span className="muted">{formatDate(date)}</span> },
  description: { header: 'Description', grow: true, cell: ({ description }) => description },
  account: { header: 'Account', optional: true, cell: ({ account }) => account },
  amount: { header: 'Amount', numeric: true, cell: (row) => <Amount {...row} /> },
} satisfies Record<string, Column<Transaction>>;
