import { isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import { isQuantity } from '../../../../shared/view.ts';
import { formatDate } from '../../../ui/format.ts';
import type { Cell } from './rows.ts';

const LONGEST_SHOWN = 400;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
const DAY_AND_TIME = /^([1-9]\d{3}-\d\d-\d\d)( \d.*)?$/;

/** Given text, these keep every digit. */
const NUMBERS = {
  plain: new Intl.NumberFormat(undefined, { maximumFractionDigits: 100 }),
  money: new Intl.NumberFormat(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 100 }),
};

/** A value in the user's locale, with nothing rounded away. */
export function valueText(cell: Cell, column: ResultColumn): string {
  if (cell === null) return 'null';
  if (isQuantity(column) && PLAIN_NUMBER.test(cell)) {
    const isMoney = column.kind === 'decimal' && /\.\d\d/.test(cell);
    return NUMBERS[isMoney ? 'money' : 'plain'].format(cell as Intl.StringNumericLiteral);
  }
  const [, day, time = ''] = (isTimeKind(column.kind) && DAY_AND_TIME.exec(cell)) || [];
  return day && !Number.isNaN(Date.parse(day)) ? formatDate(day) + time : cell;
}

/** A value on one line. The row's details show the whole of a long one. */
export const cellText = (cell: Cell, column: ResultColumn) =>
  valueText(cell, column).slice(0, LONGEST_SHOWN).replaceAll(/\r?\n/g, ' ↵ ');
