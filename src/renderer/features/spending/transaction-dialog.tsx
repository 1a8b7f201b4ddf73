import { useState } from 'react';
import { type ListedTransaction, UNCATEGORISED } from '../../../shared/api/spending.ts';
import { call } from '../../api/client.ts';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { formatDate } from '../../ui/format.ts';
import { Checkbox } from '../../ui/toggle.tsx';
import { announce } from '../statements/use-statements.ts';
import { asCategory, CategoryField, useCategories } from './category-field.tsx';
import { Pairing } from './pairing.tsx';
import { RuleDialog } from './rule-dialog.tsx';
import styles from './spending.module.css';
import { Amount } from './transaction-columns.tsx';

export function describeReason({ reason, category }: ListedTransaction): string {
  // The config is invalid, or has changed since the run that gave the category.
  if (!reason) return category === UNCATEGORISED ? 'No rule' : 'An earlier config';
  return reason.lookup === 'overrides' ? 'Set by you' : `${reason.name}: ${reason.pattern}`;
}

interface TransactionDialogProps {
  slug: string;
  transaction: ListedTransaction;
  onClose: () => void;
}

export function TransactionDialog({ slug, transaction, onClose }: TransactionDialogProps) {
  const { id, merchant, reason } = transaction;
  const categories = useCategories(slug);
  const [typed, setTyped] = useState(transaction.category);
  const [note, setNote] = useState(transaction.note ?? '');
  const [asRule, setAsRule] = useState(false);
  const category = asCategory(typed, categories);
  const isChanged = category !== transaction.category;
  const isOverridden = reason?.lookup === 'overrides';
  const makesRule = asRule && category !== '';

  async function save() {
    const override = makesRule ? (isOverridden ? null : undefined) : isChanged ? category || null : undefined;
    if (override !== undefined || note !== (transaction.note ?? ''))
      announce('Transaction saved', await call('spending.annotate', { slug, id, category: override, note }));
    if (makesRule)
      openDialog((close) => (
        <RuleDialog slug={slug} merchant={merchant} category={category} onClose={close} />
      ));
  }

  return (
    <Dialog
      title={merchant}
      size="md"
      submit={{ label: makesRule ? 'Continue…' : 'Save', run: save }}
      onClose={onClose}
    >
      <div className={styles.facts}>
        <div>
          <p>
            {formatDate(transaction.date)} · {transaction.account}
          </p>
          <code className="muted">{transaction.description}</code>
        </div>
        <Amount {...transaction} />
      </div>
      <TextField label="Note" value={note} onChange={setNote} maxLength={2000} />
      <CategoryField
        categories={categories}
        description={`${describeReason(transaction)}.${isOverridden ? ' Clear it to go by the rules again.' : ''}`}
        value={typed}
        onChange={setTyped}
      />
      <Checkbox isSelected={asRule} onChange={setAsRule}>
        Make it a rule for all of {merchant}
      </Checkbox>
      <Pairing slug={slug} transaction={transaction} onDone={onClose} />
    </Dialog>
  );
}
