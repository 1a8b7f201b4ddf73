import { Link2, Link2Off } from 'lucide-react';
import type { ListedTransaction, Transaction } from '../../../shared/api/spending.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { formatDate } from '../../ui/format.ts';
import { Row, Spacer, Stack } from '../../ui/layout.tsx';
import { Table } from '../../ui/table.tsx';
import { attempt } from '../../ui/toast.tsx';
import { announce } from '../statements/use-statements.ts';
import styles from './spending.module.css';
import { COLUMNS } from './transaction-columns.tsx';

export const setPair = (slug: string, own: Transaction, other: string, paired: boolean) =>
  attempt(async () => {
    const halves =
      Number(own.amount) < 0 ? { sent: own.id, received: other } : { sent: other, received: own.id };
    const run = await call('spending.setPair', { slug, ...halves, paired });
    announce(paired ? 'Paired as a transfer' : 'Counted as income and spending', run);
  });

interface PairingProps {
  slug: string;
  transaction: ListedTransaction;
  onDone: () => void;
}

/** A transaction's other half, or those that could be it. */
export function Pairing({ slug, transaction, onDone }: PairingProps) {
  const { id, partner } = transaction;
  const candidates = useQuery('spending.partners', partner ? null : { slug, id }).data ?? [];
  const choose = (other: string, paired: boolean) => {
    onDone();
    void setPair(slug, transaction, other, paired);
  };

  if (partner) {
    return (
      <Row>
        <span>
          Paired with {partner.account} on {formatDate(partner.date)}, so it is neither income nor spending.
        </span>
        <Spacer />
        <Button icon={Link2Off} onPress={() => choose(partner.id, false)}>
          Unpair
        </Button>
      </Row>
    );
  }
  if (candidates.length === 0) return null;
  const pair = {
    header: 'Pair',
    hideHeader: true,
    cell: (row: Transaction) => (
      <Button size="sm" icon={Link2} onPress={() => choose(row.id, true)}>
        Pair
      </Button>
    ),
  };
  return (
    <Stack gap={2}>
      <h3>A transfer between your accounts?</h3>
      <div className={styles.rows}>
        <Table
          label="Opposite amounts"
          columns={[COLUMNS.date, COLUMNS.description, COLUMNS.account, pair]}
          rows={candidates}
          rowKey={(row) => row.id}
        />
      </div>
    </Stack>
  );
}
