import type { ColumnRoles, DecimalMark } from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { formatMoney } from '../../text/amounts.ts';
import { fold } from '../../text/fold.ts';
import { amountReader, readMoney } from '../rows/amount-reader.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, quoteColumn, tradeColumns, withRole } from '../table/columns.ts';
import { cellAt, type Row } from '../table/grid.ts';
import { count, sole } from '../tally.ts';
import { phrases } from '../words/vocabulary.ts';
import { digitsAt, isNonZero } from './plan.ts';

export const [SEPARATE, OPEN, INCLUDED] = [1, 0, -1];
const SAMPLE_ROWS = 40;

/** An option's price is for one share of a hundred, and a bond's is in percent. */
const LOTS = [1, 100, 0.01];

/** 1 if the fee comes on top of the amount, -1 if the amount includes it, and 0 if the user must say. */
export function oddsOfSeparateFee(
  fee: Column,
  roles: ColumnRoles,
  { columns, known, choices }: Clues,
  rows: Row[],
  mark: DecimalMark,
): number {
  if (choices.columns?.fee !== undefined || !fee.exact || known?.fees_included) return INCLUDED;
  const charged = rows.filter((row) => isNonZero(row, fee));
  // A net or total amount includes its fee, and so does the charge for a purchase abroad.
  if (phrases('with_fee').findIn(fold(columns[(roles.amount ?? 0) - 1]?.header ?? ''))) return INCLUDED;
  const foreign = withRole(columns, 'foreign').filter(({ filled }) => filled < 1);
  if (charged.length > 0 && charged.every((row) => foreign.some((column) => isNonZero(row, column))))
    return INCLUDED;
  // A row that is nothing but its fee would otherwise count twice.
  const isRepeated = charged.some((row) =>
    [roles.amount, roles.debit].some((at) => at && digitsAt(row, columns[at - 1]!) === digitsAt(row, fee)),
  );
  if (isRepeated) return INCLUDED;

  const trade = tradeColumns(columns);
  if (charged.length === 0) return SEPARATE;
  if (trade.length === 0) {
    const { read } = amountReader({ ...roles, fee: fee.number }, mark, charged);
    const amounts = charged.slice(0, SAMPLE_ROWS).flatMap((row) => {
      const amount = read(row);
      return amount.kind === 'money' ? amount : [];
    });
    return byRoundSums(amounts) === INCLUDED ? INCLUDED : SEPARATE;
  }
  const verdicts = charged.slice(0, SAMPLE_ROWS).flatMap((row) => {
    const size = (column: number | null | undefined) =>
      Math.abs(Number(formatMoney(readMoney(cellAt(row, column), mark) ?? 0n)));
    const amount = size(roles.amount) + size(roles.debit) + size(roles.credit);
    const sizes = (found: Column[]) => found.map(({ number }) => size(number));
    return weighTrade(amount, size(fee.number), sizes(trade), sizes(withRole(columns, 'ignore'))) ?? [];
  });
  return sole(verdicts) ?? OPEN;
}

/** People send round sums: 100.00 with a fee of 1.50 is before the fee, and 101.50 is after it. */
export function byRoundSums(amounts: { money: bigint; fee: bigint }[]): number {
  const zeros = (money: bigint) => /0*\.00$/.exec(formatMoney(money))?.[0].length ?? 0;
  const leans = amounts.map(({ money, fee }) => Math.sign(zeros(money) - zeros(money + fee)));
  return [SEPARATE, INCLUDED].find((way) => count(leans, (lean) => lean === way) * 2 > leans.length) ?? OPEN;
}

export function feeProblem(
  columns: Column[],
  { amount, debit, credit }: ColumnRoles,
  fee: number,
): ProblemError {
  return new ProblemError({
    code: 'amount-column',
    message: `Nothing in this file shows whether ${quoteColumn(columns, (amount ?? debit ?? credit)!)} already includes ${quoteColumn(columns, fee)}.`,
    hint: `Choose the fee column for this file (\`columns.fee\`): null if it does, or ${fee} to have the fee taken off.`,
  });
}

/** A broker's amount is the quantity times the price, or else differs from that by the fee and perhaps a commission or tax. */
function weighTrade(amount: number, fee: number, factors: number[], charges: number[]): number | undefined {
  const worths = factors.flatMap((a, index) =>
    factors.slice(index + 1).flatMap((b) => LOTS.map((lot) => a * b * lot)),
  );
  const gap = Math.min(...worths.map((worth) => Math.abs(worth - amount)));
  if (gap < fee / 2) return SEPARATE;
  return [0, ...charges].some((charge) => Math.abs(gap - fee - charge) < fee / 2) ? INCLUDED : undefined;
}
