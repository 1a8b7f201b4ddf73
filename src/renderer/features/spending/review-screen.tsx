import { ChevronDown, CircleCheck, Link2, Sparkles } from 'lucide-react';
import type { Pair, Review, Transaction, UnknownMerchant } from '../../../shared/api/spending.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { formatCount, formatDate, formatMoney, plural } from '../../ui/format.ts';
import { Card, EmptyState, PageBody } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Menu } from '../../ui/menu.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { setPair } from './pairing.tsx';
import { RuleDialog } from './rule-dialog.tsx';
import { Original } from './transaction-columns.tsx';
import styles from './spending.module.css';

function Uncategorised({ slug, review }: { slug: string; review: Review }) {
  const { merchants, merchantCount, categories } = review;
  const offer = (merchant: string, category: string) =>
    openDialog((close) => <RuleDialog slug={slug} merchant={merchant} category={category} onClose={close} />);
  const choices = (merchant: string) =>
    [...categories, ''].map((category) => ({
      id: `category ${category}`,
      title: category || 'A new category…',
      run: () => offer(merchant, category),
    }));

  const columns: Column<UnknownMerchant>[] = [
    {
      header: 'Merchant',
      grow: true,
      cell: ({ merchant, example }) => (
        <span className={styles.merchant}>
          <strong>{merchant}</strong> <Original merchant={merchant} description={example} />
        </span>
      ),
    },
    { header: 'Transactions', numeric: true, optional: true, cell: ({ count }) => formatCount(count) },
    { header: 'Spent', numeric: true, cell: ({ spent, currency }) => formatMoney(spent, currency) },
    {
      header: 'Category',
      cell: ({ merchant, suggestions }) => (
        <div className={styles.buttons}>
          {/* A select would build all its options at once, in each of a hundred rows. */}
          <Menu actions={choices(merchant)}>
            <Button aria-label={`Choose the category of ${merchant}`}>
              Choose <ChevronDown />
            </Button>
          </Menu>
          {suggestions.map((category) => (
            <Button key={category} variant="ghost" icon={Sparkles} onPress={() => offer(merchant, category)}>
              {category}
            </Button>
          ))}
        </div>
      ),
    },
  ];
  const rules = (
    <Button variant="ghost" size="sm" onPress={() => navigate({ screen: 'editor', slug, node: 'my_rules' })}>
      Edit my rules
    </Button>
  );
  const all = plural(merchantCount, 'merchant');
  const listed = merchants.length < merchantCount ? `${merchants.length} of ${all}` : all;
  const description = `${listed}, largest first. Choose a category to see the rule that it makes.`;
  return (
    <Card title="Uncategorised spending" description={merchantCount > 0 && description} actions={rules} flush>
      {merchantCount === 0 ? (
        <EmptyState
          icon={CircleCheck}
          title="All spending has a category"
          description="Merchants that no rule knows will be listed here as you add files."
        />
      ) : (
        <Table
          label="Merchants"
          columns={columns}
          rows={merchants}
          rowKey={(row) => `${row.currency} ${row.merchant}`}
        />
      )}
    </Card>
  );
}

function Half({ account, date, description }: Transaction) {
  return (
    <div className={styles.half}>
      <div className="truncate">{description}</div>
      <div className="muted truncate">
        {account} · {formatDate(date)}
      </div>
    </div>
  );
}

function Doubtful({ slug, review: { doubtful, doubtfulCount } }: { slug: string; review: Review }) {
  if (doubtfulCount === 0) return null;
  const columns: Column<Pair>[] = [
    { header: 'Sent', grow: true, cell: ({ sent }) => <Half {...sent} /> },
    { header: 'Received', cell: ({ received }) => <Half {...received} /> },
    {
      header: 'Amount',
      numeric: true,
      cell: ({ received }) => formatMoney(received.amount, received.currency),
    },
    {
      header: 'Answer',
      hideHeader: true,
      cell: ({ sent, received }) => (
        <div className={styles.buttons}>
          <Button icon={Link2} onPress={() => setPair(slug, sent, received.id, true)}>
            Pair
          </Button>
          <Button variant="ghost" onPress={() => setPair(slug, sent, received.id, false)}>
            Not a transfer
          </Button>
        </div>
      ),
    },
  ];
  return (
    <Card
      title="Possible transfers"
      description={`${plural(doubtfulCount, 'pair')} of opposite amounts in two of your accounts. They count as income and spending until you pair them.`}
      flush
    >
      <Table label="Pairs" columns={columns} rows={doubtful} rowKey={({ sent }) => sent.id} />
    </Card>
  );
}

export function ReviewScreen({ slug }: { slug: string }) {
  const query = useQuery('spending.review', { slug }, ['tables.changed']);
  return (
    <Loaded query={query}>
      {(review) => (
        <PageBody>
          <Doubtful slug={slug} review={review} />
          <Uncategorised slug={slug} review={review} />
        </PageBody>
      )}
    </Loaded>
  );
}
