import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import type { RuleKey, Transaction } from '../../../shared/api/spending.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { plural } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Select } from '../../ui/select.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';
import { announce } from '../statements/use-statements.ts';
import { asCategory, CategoryField, useCategories } from './category-field.tsx';
import styles from './spending.module.css';
import { COLUMNS } from './transaction-columns.tsx';

const MATCHES = [
  { id: 'merchants', label: 'The merchant is' },
  { id: 'words', label: 'The merchant has the words' },
] as const;

async function saveRule(rule: RuleKey & { slug: string; category: string }): Promise<void> {
  const { previous, run } = await call('spending.setRule', rule);
  if (run.status === 'failed') return announce('The rule is saved, but the run failed', run);
  const undo = async () =>
    announce('Rule undone', (await call('spending.setRule', { ...rule, category: previous })).run);
  toast({ title: `${rule.pattern} is now ${rule.category}`, action: { label: 'Undo', run: undo } });
}

function Changes({ total, rows, category }: { total: number; rows: Transaction[]; category: string }) {
  const change = {
    header: 'Category',
    cell: (row: Transaction) => (
      <span className={styles.transfer}>
        {row.category} <ArrowRight aria-label="becomes" /> <strong>{category}</strong>
      </span>
    ),
  };
  return (
    <>
      <output>
        <strong>{total === 0 ? 'No transaction changes' : `Changes ${plural(total, 'transaction')}`}</strong>
        <span className="muted">
          {total > rows.length && `, of which these are the newest ${rows.length}`}. The rule holds for new
          ones too.
        </span>
      </output>
      {total > 0 && (
        <div className={styles.rows}>
          <Table
            label="Transactions that change"
            columns={[COLUMNS.date, COLUMNS.description, change, COLUMNS.amount]}
            rows={rows}
            rowKey={({ id }) => id}
          />
        </div>
      )}
    </>
  );
}

interface RuleDialogProps {
  slug: string;
  merchant: string;
  category: string;
  onClose: () => void;
}

/** Offers a rule, and shows what it would change before it does. */
export function RuleDialog({ slug, merchant, category: offered, onClose }: RuleDialogProps) {
  const categories = useCategories(slug);
  const [match, setMatch] = useState<RuleKey['match']>('merchants');
  const [pattern, setPattern] = useState(merchant);
  const [typed, setTyped] = useState(offered);
  const rule = { slug, match, pattern: pattern.trim(), category: asCategory(typed, categories) };
  const isWhole = rule.pattern !== '' && rule.category !== '';
  const preview = useQuery('spending.previewRule', isWhole ? rule : null);
  return (
    <Dialog
      title="Make a rule"
      size="lg"
      submit={{ label: 'Apply rule', isDisabled: !isWhole, run: () => saveRule(rule) }}
      onClose={onClose}
    >
      <div className={styles.rule}>
        <Select label="When" options={MATCHES} value={match} onChange={setMatch} />
        <TextField label={match === 'words' ? 'Words' : 'Merchant'} value={pattern} onChange={setPattern} />
        <CategoryField categories={categories} value={typed} onChange={setTyped} />
      </div>
      <div className={styles.preview}>
        {isWhole ? (
          <Loaded query={preview}>{(changes) => <Changes {...changes} category={rule.category} />}</Loaded>
        ) : (
          <p className="muted">Give a merchant and a category to see what would change.</p>
        )}
      </div>
    </Dialog>
  );
}
