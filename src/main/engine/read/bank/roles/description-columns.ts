import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, countsRows, varietyOf, withRole } from '../table/columns.ts';
import { best, count } from '../tally.ts';
import { holdsCurrencies } from './currency-column.ts';

const FEW_ROWS = 10;

/** A word with four digits in it and no space is a reference. */
const REFERENCE = /^(?=.*\d{4})[-\w]+$/;

/** A few rows say little about their columns, and a transaction should read the same in every file that has it. */
export function wordsAsBefore({ table, siblings: [sibling] }: Clues): ColumnRoles | undefined {
  if (!sibling || table.headers.length === 0 || table.data.length >= FEW_ROWS) return undefined;
  const { counterparty, payer, payee, description } = sibling.columns;
  return { counterparty, payer, payee, description };
}

export function findDescription(free: Column[]): ColumnRoles {
  const [payer, payee] = [withRole(free, 'payer')[0], withRole(free, 'payee')[0]];
  const sides = payer && payee && { payer: payer.number, payee: payee.number };
  const parties = sides ? withRole(free, 'counterparty') : withRole(free, 'counterparty', 'payee', 'payer');
  // A name that stands on every row is the holder's.
  const isHolders = ({ role, exact, distinct, values }: Column) =>
    (role === 'payer' || !exact) && distinct === 1 && values.length > 2;
  const counterparty = best(
    parties.filter((column) => !isHolders(column)),
    ({ distinct, exact }) => distinct + Number(exact) / 2,
  );
  const moreParties = parties.filter(
    (column) => column !== counterparty && (column.distinct > 1 || column.filled < 0.6),
  );
  const description = [
    // A row's number differs from one export to the next.
    ...withRole(free, 'description').filter(({ shape, values }) => shape !== 'number' || !countsRows(values)),
    ...moreParties,
    ...tellingColumns(free, counterparty !== undefined),
  ];
  return {
    counterparty: counterparty?.number,
    ...sides,
    description: description.map(({ number }) => number).sort((a, b) => a - b),
  };
}

/** A column of types or of unknown meaning joins the description only if the known ones tell the rows apart less. */
function tellingColumns(free: Column[], hasParty: boolean): Column[] {
  const named = withRole(free, 'description', 'counterparty', 'payer', 'payee').filter(isWords);
  const variety = Math.max(0, ...named.map(varietyOf));
  const isUnknown = ({ role, exact }: Column) => !role || role === 'type' || (role === 'ignore' && !exact);
  const others = free.filter((column) => isUnknown(column) && isWords(column));
  const telling = others.filter((column) => {
    const { role, header, distinct, filled, values } = column;
    if (header === '') return distinct > 1 || filled < 0.9 || values.length === 1;
    if (!role && !hasParty && filled < 0.9) return true;
    return varietyOf(column) > (role || hasParty ? Math.max(2, 2 * variety) : variety - 1);
  });
  return named.length === 0 && telling.length === 0 ? others : telling;
}

function isWords(column: Column): boolean {
  const words = count(column.values, (value) => /\p{L}{2}/u.test(value) && !REFERENCE.test(value));
  return column.shape === 'text' && words * 2 >= column.values.length && !holdsCurrencies(column);
}
