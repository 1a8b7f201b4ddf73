import type { DecimalMark } from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { fitsMark, scanAmount } from '../../text/amounts.ts';
import { currencyIs } from '../../text/currencies.ts';
import { type Clues, type Decision, fromSiblings } from '../table/clues.ts';
import { type Column, isInCents, withRole } from '../table/columns.ts';
import { cellAt, type Row } from '../table/grid.ts';
import { MONEY_ROLES } from '../words/header-roles.ts';

const NAMES = { '.': 'point', ',': 'comma', cents: 'place before the last two digits' };
const ENOUGH_VOTES = 40;

export function decideDecimalMark(clues: Clues): Decision<DecimalMark> {
  if (clues.choices.decimal_mark) return { value: clues.choices.decimal_mark, basis: 'proof' };
  const numbers = clues.columns.filter(({ shape }) => shape === 'number');
  const named = withRole(clues.columns, ...MONEY_ROLES, 'balance', 'fee');
  const money = named.length > 0 ? named : numbers.filter(({ role }) => !role);
  const others = numbers.filter((column) => !money.includes(column));

  const amounts = money.filter(({ role }) => role !== 'balance');
  if (amounts.length > 0 && amounts.every(isInCents))
    return { value: 'cents', basis: 'proof', reason: 'The header says that the amounts are in cents.' };
  return (
    vote(digitsIn(amounts, clues.table.data), 'proof') ??
    vote(digitsIn(money, clues.table.data), 'proof') ??
    withoutProof([...digitsIn(money, clues.table.data)], others, clues)
  );
}

function* digitsIn(columns: Column[], rows: Row[]): Generator<string> {
  for (const row of rows) {
    for (const { number } of columns) {
      const amount = scanAmount(cellAt(row, number));
      if (amount) yield amount.digits;
    }
  }
}

/** The mark that most of the numbers need. Those that fit either have no vote. */
function vote(numbers: Iterable<string>, basis: 'proof' | 'habit'): Decision<DecimalMark> | undefined {
  const votes: Record<'.' | ',', string[]> = { '.': [], ',': [] };
  for (const digits of numbers) {
    const point = fitsMark(digits, '.');
    if (point !== fitsMark(digits, ',')) votes[point ? '.' : ','].push(digits);
    if (votes['.'].length + votes[','].length === ENOUGH_VOTES) break;
  }
  const value = votes[','].length > votes['.'].length ? ',' : '.';
  const [example] = votes[value];
  return example
    ? { value, basis, reason: `Numbers have a decimal ${NAMES[value]}, as in ${example}.` }
    : undefined;
}

/** Every number is whole, or is like `1.250`, which may be a thousand times more than it seems. */
function withoutProof(numbers: string[], otherColumns: Column[], clues: Clues): Decision<DecimalMark> {
  const doubtful = numbers.filter((digits) => /[.,]/.test(digits));
  const [example] = doubtful;
  if (!example) return { value: '.', basis: 'habit' };
  const settled = fromSiblings(clues, 'decimal_mark');
  if (settled) {
    return {
      value: settled,
      basis: 'habit',
      reason: `Other files of this layout have a decimal ${NAMES[settled]}.`,
    };
  }
  const separator = example.includes('.') ? '.' : ',';
  if (currencyIs('three_decimals', clues.currency)) {
    return {
      value: separator,
      basis: 'habit',
      reason: `${clues.currency} has three decimal places, as in ${example}.`,
    };
  }
  const elsewhere = vote(
    digitsIn(
      otherColumns.filter(({ role }) => role),
      clues.table.data,
    ),
    'habit',
  );
  if (elsewhere && !currencyIs('no_decimals', clues.currency)) return elsewhere;
  const usualMark = clues.language ? clues.language.decimal_mark : '.';
  if (
    doubtful.length === numbers.length &&
    separator === usualMark &&
    !currencyIs('no_decimals', clues.currency)
  ) {
    throw new ProblemError({
      code: 'decimal-mark',
      message: `Nothing in this file shows whether the ${NAMES[separator]} in ${example} marks decimals or thousands.`,
      hint: 'Choose the decimal mark for this file (`decimal_mark`).',
    });
  }
  const reason = `The ${NAMES[separator]} in ${example} parts thousands, since no amount has decimals.`;
  return { value: separator === '.' ? ',' : '.', basis: 'habit', reason };
}
