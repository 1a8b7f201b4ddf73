import type { DecimalMark } from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { fitsMark, scanAmount } from '../text/amounts.ts';
import { currencyIs } from '../text/currencies.ts';
import { type Clues, type Decision, fromSiblings } from './clues.ts';
import { withRole } from './columns.ts';
import { cellAt } from './grid.ts';
import { MONEY_ROLES } from './header-roles.ts';

const NAMES = { '.': 'point', ',': 'comma' };
const ENOUGH_VOTES = 40;

export function decideDecimalMark(clues: Clues): Decision<DecimalMark> {
  if (clues.choices.decimal_mark) return { value: clues.choices.decimal_mark, basis: 'proof' };
  const votes: Record<DecimalMark, string[]> = { '.': [], ',': [] };
  const either: string[] = [];
  for (const digits of moneyDigits(clues)) {
    const point = fitsMark(digits, '.');
    (point === fitsMark(digits, ',') ? either : votes[point ? '.' : ',']).push(digits);
    if (votes['.'].length + votes[','].length === ENOUGH_VOTES) break;
  }
  const value = votes[','].length > votes['.'].length ? ',' : '.';
  const [example] = votes[value];
  if (!example) return withoutProof(either, clues);
  return { value, basis: 'proof', reason: `Numbers have a decimal ${NAMES[value]}, as in ${example}.` };
}

function* moneyDigits({ columns, table }: Clues): Generator<string> {
  const named = withRole(columns, ...MONEY_ROLES, 'balance', 'fee');
  const money = named.length > 0 ? named : columns.filter(({ shape, role }) => shape === 'number' && !role);
  for (const row of table.data) {
    for (const { number } of money) {
      const amount = scanAmount(cellAt(row, number));
      if (amount) yield amount.digits;
    }
  }
}

/** Every number is whole, or is like `1.250`, which may be a thousand times more than it seems. */
function withoutProof(numbers: string[], clues: Clues): Decision<DecimalMark> {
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
