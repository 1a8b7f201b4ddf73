import { fold } from '../../text/fold.ts';
import { readTable, type TableReading } from '../read-table.ts';
import { byRoundSums, feeProblem, SEPARATE } from '../roles/fees.ts';
import { hasMinus } from '../roles/plan.ts';
import { transactionsIn } from '../rows/entries.ts';
import { tradeColumns } from '../table/columns.ts';
import { phrases } from '../words/vocabulary.ts';

const has = ({ reconciliations }: TableReading, status: string) =>
  reconciliations.some((checked) => checked.status === status);

/** Holds back a file whose fees were taken off its amounts only because nothing spoke against that. */
export function refuseDoubtfulFee(reading: TableReading): void {
  const { roles, clues } = reading.reader;
  if (!roles.fee || clues.choices.columns?.fee) return;
  const charged = transactionsIn(reading.entries).filter(({ fee }) => fee !== 0n);
  if (charged.length === 0) return;
  const isSeparate =
    clues.known?.fees_included === false ||
    phrases('without_fee').findIn(fold(clues.columns[(roles.amount ?? 0) - 1]?.header ?? '')) ||
    tradeColumns(clues.columns).length > 0 ||
    // A fee that is signed like the amounts is there to be added to them.
    hasMinus(clues.columns[roles.fee - 1]!) ||
    charged.some(({ amount }) => amount === 0n) ||
    byRoundSums(charged.map(({ amount, fee }) => ({ money: amount, fee }))) === SEPARATE ||
    clues.siblings.some(({ columns }) => columns.fee && columns.balance) ||
    // No balance comes before the oldest row, so a fee on that row alone may be unproven.
    (has(reading, 'reconciled') && charged.length > 1) ||
    has(readTable(clues, { ...roles, fee: null }), 'broken');
  if (!isSeparate) throw feeProblem(clues.columns, roles, roles.fee);
}
