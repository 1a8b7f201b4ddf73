import type { ProposedColumn } from '../../../shared/api/editor.ts';

type Guess = Pick<ProposedColumn, 'type' | 'scale'>;

const words = (...list: string[]) => new RegExp(`(^|_)(${list.join('|')})(_|$)`);

/** Digits that are a label and not a quantity. */
const LABEL = words(
  'id',
  'zip',
  'postcode',
  'postal',
  'phone',
  'code',
  'no',
  'number',
  'account',
  'sku',
  'ean',
  'isbn',
  'ref',
);
const MONEY = words(
  'amount',
  'price',
  'cost',
  'total',
  'balance',
  'fee',
  'tax',
  'revenue',
  'salary',
  'debit',
  'credit',
);

const TRUTH = /^(true|false)$/i;
/** With no leading zero or plus, and few enough digits for a spreadsheet to have kept them all. */
const WHOLE = /^-?(0|[1-9]\d{0,13})$/;
const WHOLE_PART = String.raw`(?:0|[1-9]\d{0,13}|[1-9]\d{0,2}(?:[GROUP' \u00a0\u202f]\d{3}){1,3})`;
const DECIMALS = [
  { point: '.', group: ',' },
  { point: ',', group: '.' },
].map(
  ({ point, group }) =>
    new RegExp(
      String.raw`^-?\p{Sc}?${WHOLE_PART.replace('GROUP', group)}(?:[${point}](\d+))?(?: ?\p{Sc})?$`,
      'u',
    ),
);
const DAY = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const ISO_DATE = new RegExp(`^${DAY}$`);
const ISO_TIME = new RegExp(
  String.raw`^${DAY}[T ]([01]\d|2[0-3]):\d\d(:\d\d(\.\d{1,6})?)?(Z|[+-]\d\d:\d\d)?$`,
);
const LOCAL_DATE = /^(\d\d?)[./-](\d\d?)[./-]\d{4}$/;

const DEFAULT_SCALE = 4;
const LARGEST_SCALE = 18;

export const isMoney = (name: string) => MONEY.test(name);

/** Only where the values show which of day and month comes first. */
function areLocalDates(values: string[]): boolean {
  const largest = (part: number) =>
    Math.max(...new Set(values.map((value) => Number(LOCAL_DATE.exec(value)?.[part]))));
  const [first, second] = [largest(1), largest(2)];
  return Math.min(first, second) <= 12 && Math.max(first, second) > 12 && Math.max(first, second) <= 31;
}

/** Only where one decimal mark reads them all. `hasPoint` settles `1.234` in a file that is standard CSV. */
function guessDecimal(name: string, values: string[], hasPoint: boolean): Guess | undefined {
  const fitting = DECIMALS.filter((shape) => values.every((value) => shape.test(value)));
  const isClear = fitting.length === 1 || values.every((value) => !(hasPoint ? /,/ : /[.,]/).test(value));
  const [shape] = fitting;
  if (!shape || !isClear) return undefined;
  const scale = values.reduce((most, value) => Math.max(most, shape.exec(value)![1]?.length ?? 0), 0);
  if (scale <= DEFAULT_SCALE) return { type: 'decimal' };
  return isMoney(name) && scale <= LARGEST_SCALE ? { type: 'decimal', scale } : { type: 'float64' };
}

/** A type that changes no value's meaning; in any doubt, text. `name` is in lower case with underscores. */
export function guessType(name: string, cells: string[], hasPoint: boolean): Guess {
  const values = cells.map((cell) => cell.trim()).filter(Boolean);
  const all = (shape: RegExp) => values.every((value) => shape.test(value));
  if (values.length === 0) return { type: 'string' };
  if (all(TRUTH)) return { type: 'bool' };
  if (all(ISO_DATE) || areLocalDates(values)) return { type: 'date' };
  if (all(ISO_TIME)) return { type: 'timestamp' };
  if (LABEL.test(name) && !isMoney(name)) return { type: 'string' };
  if (all(WHOLE) && !isMoney(name)) return { type: 'int64' };
  return guessDecimal(name, values, hasPoint) ?? { type: 'string' };
}
