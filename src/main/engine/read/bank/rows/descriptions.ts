import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { cellAt, isBlank, type Row } from '../table/grid.ts';
import { commonest, count } from '../tally.ts';

function tidy(text: string): string {
  return /\s\s|[^\S ]|\p{Cc}/u.test(text) ? text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim() : text;
}

/** The columns that hold a row's words. */
export function wordColumns({ counterparty, payer, payee, description = [] }: ColumnRoles): number[] {
  return [counterparty, payer, payee, ...description].filter((column) => column != null);
}

/** Gives the other party of a row. With payer and payee columns, that is whichever is not the holder. */
export function partyReader(
  roles: ColumnRoles,
  rows: readonly Row[],
): (row: Row, moneyIn: boolean) => string {
  const both =
    roles.payer && roles.payee ? rows.map((row) => [cellAt(row, roles.payer), cellAt(row, roles.payee)]) : [];
  const frequent = commonest(both.flat().filter(Boolean));
  const holder =
    both.length > 2 && count(both, (pair) => pair.includes(frequent!) && pair.every(Boolean)) === both.length
      ? frequent
      : undefined;
  return (row, moneyIn) => {
    const [usual, other] = moneyIn ? [roles.payer, roles.payee] : [roles.payee, roles.payer];
    const names = [cellAt(row, roles.counterparty), cellAt(row, usual), cellAt(row, other)];
    // An account number in the holder's own column is no name for the other party.
    return tidy(
      names.find((name, index) => name !== holder && !isBlank(name) && (index < 2 || !/\d{4}/.test(name))) ??
        '',
    );
  };
}

/** Joins the parts, words before numbers, leaving out any that another repeats, as a short text does beside its long form. */
export function joinDescription(parts: readonly string[]): string {
  const texts = parts.filter((part) => !isBlank(part)).map(tidy);
  if (texts.length < 2) return texts[0] ?? '';
  texts.sort((a, b) => Number(/\p{L}/u.test(b)) - Number(/\p{L}/u.test(a)));
  const repeated = (text: string, index: number) =>
    texts.some((other, at) =>
      at < index
        ? other.toLowerCase().includes(text.toLowerCase())
        : at > index && other !== text && other.includes(text),
    );
  return texts.filter((text, index) => !repeated(text, index)).join(' ') || texts.at(-1)!;
}
