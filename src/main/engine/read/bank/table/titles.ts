import type { DecimalMark } from '../../../../../shared/bank-reading.ts';
import { scanAmount, toMoney } from '../../text/amounts.ts';
import { currencyIn, currencyOf } from '../../text/currencies.ts';
import { findDates, type WrittenDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { sole } from '../tally.ts';
import { labelIn, labelOf } from '../words/labels.ts';
import { headerWords, phrases } from '../words/vocabulary.ts';
import { filledCells, isDate, type Row } from './grid.ts';

const IBAN = /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/;
const ACCOUNT_NUMBER = /[\d*xX•][-\d*xX•./ ]{2,40}\d/;

/** An account's number as it is compared between files: an IBAN has no spaces. */
export function normalizeAccount(text: string): string {
  const iban = IBAN.exec(text)?.[0];
  return iban && /\d{4}/.test(iban) ? iban.replaceAll(' ', '') : text.replace(/^'/, '');
}

function isAccountLabel(text: string): boolean {
  const label = fold(text);
  return phrases('account_title').has(label) || headerWords('account').has(label);
}

/** The account that title rows name: an IBAN, else a number after or under a label such as `Account:`. */
export function accountIn(titles: readonly Row[]): string | null {
  let labelled: string | undefined;
  for (const [index, row] of titles.entries()) {
    for (const [at, cell] of row.cells.entries()) {
      if (cell === '' || cell.length > 200) continue;
      const iban = IBAN.exec(cell)?.[0];
      if (iban && /\d{4}/.test(iban)) return normalizeAccount(iban);
      const [, label = '', rest = ''] = /^([^\d:*]*)(.*)$/s.exec(cell)!;
      if (
        !isAccountLabel(label) &&
        !(rest && phrases('account_title').findIn(fold(label)) && !labelIn(label))
      )
        continue;
      const places = [rest, row.cells.slice(at + 1).find(Boolean), titles[index + 1]?.cells[at]];
      labelled ??= (isAccountLabel(label) ? places : [rest]).map(accountNumber).find(Boolean);
    }
  }
  return labelled ?? null;
}

function accountNumber(text: string | undefined): string | undefined {
  // A spreadsheet's `4.12101E+11` has lost its digits.
  if (!text || /\dE\+\d/.test(text) || findDates(text).length > 0 || /\d[.,]\d\d(?!\d)(?![-.]\d)/.test(text))
    return undefined;
  return ACCOUNT_NUMBER.exec(text)?.[0];
}

/** The currency that title rows give after a label, or beside their amounts. */
export function currencyInTitles(titles: readonly Row[]): string | null {
  const codes = titles.flatMap((row) =>
    row.cells.flatMap((cell) => {
      const labelled = headerWords('currency').findIn(fold(cell.split(':')[0]!)) && cell.includes(':');
      return (labelled ? currencyIn(cell) : (currencyOf(cell) ?? scanAmount(cell)?.currency)) ?? [];
    }),
  );
  return sole(codes) ?? null;
}

export function datesInTitles(titles: readonly Row[]): WrittenDate[] {
  return titles.flatMap((row) => row.cells.flatMap(findDates));
}

/** The two dates between which the title rows say that the transactions lie. */
export function periodInTitles(titles: readonly Row[]): [WrittenDate, WrittenDate] | undefined {
  const dates = titles.map((row) => datesInTitles([row]));
  const saysPeriod = (row: Row | undefined) =>
    row && phrases('period_title').findIn(fold(row.cells.join(' ')));
  const inOneRow = dates.find(
    (found, index) => found.length === 2 && (saysPeriod(titles[index]) || saysPeriod(titles[index - 1])),
  );
  const inTwoRows = titles.flatMap((row, index) =>
    phrases('period_title').has(fold(row.cells[0] ?? '')) ? dates[index]! : [],
  );
  const [from, to, more] = inOneRow ?? inTwoRows;
  return from && to && !more ? [from, to] : undefined;
}

/** The opening or closing balance that a row such as `Beginning balance,,4,252.53` gives. */
export function balanceInTitles(
  titles: readonly Row[],
  edge: 'opening' | 'closing',
  mark: DecimalMark,
): bigint | null {
  const rows = titles.filter((row) => row.cells.some((cell) => labelOf(cell) === edge));
  const cells = rows.length === 1 ? filledCells(rows[0]!) : [];
  const amount = sole(cells.flatMap((cell) => (isDate(cell) ? [] : (scanAmount(cell) ?? []))));
  const money = amount ? toMoney(amount, mark) : null;
  return money !== null && amount?.flag === 'debit' ? -money : money;
}
