import { ArrowLeftRight, StickyNote } from 'lucide-react';
import { useState } from 'react';
import type { Figure } from '../../../shared/api/dashboards.ts';
import { type ListedTransaction, PAGE_SIZE, UNCATEGORISED } from '../../../shared/api/spending.ts';
import { useQuery } from '../../api/use-query.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { SearchField } from '../../ui/field.tsx';
import { formatMoney, plural } from '../../ui/format.ts';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { readNumber } from '../../ui/typed-number.ts';
import styles from './spending.module.css';
import { COLUMNS, Original } from './transaction-columns.tsx';
import { describeReason, TransactionDialog } from './transaction-dialog.tsx';

function Category({ row: { category, partner, amount } }: { row: ListedTransaction }) {
  if (!partner) return <span className={category === UNCATEGORISED ? 'muted' : undefined}>{category}</span>;
  return (
    <span className={styles.transfer}>
      <ArrowLeftRight /> {Number(amount) < 0 ? 'To' : 'From'} {partner.account}
    </span>
  );
}

const columnsFor = (slug: string): Column<ListedTransaction>[] => [
  COLUMNS.date,
  {
    header: 'Merchant',
    grow: true,
    cell: (row) => (
      <button
        type="button"
        className={styles.merchant}
        onClick={() =>
          openDialog((close) => <TransactionDialog slug={slug} transaction={row} onClose={close} />)
        }
      >
        <strong>{row.merchant}</strong> {row.note && <StickyNote aria-label="Note" />}
        {row.note ? <span className="muted truncate">{row.note}</span> : <Original {...row} />}
      </button>
    ),
  },
  { header: 'Category', cell: (row) => <Category row={row} /> },
  {
    header: 'Decided by',
    optional: true,
    cell: (row) => (
      <span className={styles.reason}>{row.partner ? 'Paired transfer' : describeReason(row)}</span>
    ),
  },
  COLUMNS.account,
  COLUMNS.amount,
];

/** All transactions, or those behind a figure of the overview, with their total. */
export function TransactionList({ slug, figure }: { slug: string; figure?: Figure }) {
  const [{ search, offset }, setView] = useState({ search: '', offset: 0 });
  const amount = readNumber(search.replaceAll(/[+\p{Sc}]/gu, ''));
  const query = useQuery('spending.transactions', { slug, figure, search, amount, offset }, [
    'tables.changed',
  ]);
  const page = query.data;
  return (
    <div className={styles.list} data-in-dialog={figure !== undefined}>
      <Row gap={3}>
        <SearchField
          label="Search transactions"
          value={search}
          onChange={(text) => setView({ search: text, offset: 0 })}
        />
        {page && (
          <output aria-label="Total" className="figures">
            <span className="muted">{plural(page.total, 'transaction')}</span>
            {page.sums.map((sum) => (
              <strong key={sum.currency}> · {formatMoney(sum.amount, sum.currency)}</strong>
            ))}
          </output>
        )}
        <Spacer />
        {page && (
          <Pager
            offset={offset}
            pageSize={PAGE_SIZE}
            shown={page.rows.length}
            total={page.total}
            hasMore={offset + PAGE_SIZE < page.total}
            onChange={(next) => setView({ search, offset: next })}
          />
        )}
      </Row>
      <div className={styles.rows}>
        <Loaded query={query}>
          {({ rows }) =>
            rows.length > 0 ? (
              <Table
                key={offset}
                label="Transactions"
                columns={columnsFor(slug)}
                rows={rows}
                rowKey={({ id }) => id}
              />
            ) : (
              <p className={styles.none}>
                {search ? 'No transaction has that text. Try fewer words.' : 'No transactions here.'}
              </p>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}

export const TransactionsScreen = ({ slug }: { slug: string }) => <TransactionList slug={slug} />;
