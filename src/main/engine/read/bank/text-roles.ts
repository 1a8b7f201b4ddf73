import type { ColumnRoles } from '../../../../shared/bank-reading.ts';
import { currencyIn, currencyOf } from '../text/currencies.ts';
import { fold } from '../text/fold.ts';
import type { Clues } from './clues.ts';
import { type Column, withRole } from './columns.ts';
import { cellAt, notAStatement } from './grid.ts';
import { DATE_ROLES, MONEY_ROLES } from './header-roles.ts';
import { statusOf } from './labels.ts';
import { best, count } from './tally.ts';
import { accountIn, normalizeAccount } from './titles.ts';

const ACCOUNT_NUMBER = /^[A-Z]{0,2}\d[-\dA-Z*. ]{6,}$/;
const MOST_ACCOUNTS = 20;
const FEW_ROWS = 10;

/** The columns that date a transaction, best first. */
export function findDateColumns({ columns, table }: Clues): Column[] {
  const rank = ({ role, exact, filled }: Column) =>
    (role ? DATE_ROLES.indexOf(role) : 2.5) +
    (exact || role !== 'date' ? 0 : 1.6) +
    (filled < 0.5 && role !== 'purchase_date' ? 9 : 0);
  return columns
    .filter(({ shape, role }) =>
      shape === 'date'
        ? role !== 'other_date'
        : shape === 'empty' && table.data.length === 0 && role && DATE_ROLES.includes(role),
    )
    .sort((a, b) => rank(a) - rank(b));
}

export function findDateRoles(clues: Clues): ColumnRoles {
  const [date, booking] = findDateColumns(clues);
  if (!date) throw notAStatement('no column holds dates');
  return { date: date.number, ...(booking && { booking_date: booking.number }) };
}

export function findStatusColumn(columns: Column[]): number | undefined {
  const known = ({ values }: Column) => count(values, statusOf);
  const candidates = columns.filter(
    (column) =>
      column.shape === 'text' &&
      (column.role === 'status'
        ? known(column) > 0
        : known(column) === column.values.length && column.role !== 'description'),
  );
  return (best(candidates, known) ?? withRole(columns, 'status').find(({ exact }) => exact))?.number;
}

/** The roles of the columns that are left once dates and money are known. */
export function findTextRoles(clues: Clues, taken: ColumnRoles): ColumnRoles {
  const used = new Set(Object.values(taken).flat());
  const free = clues.columns.filter(({ number }) => !used.has(number));
  const currency = findCurrency(free, clues.columns, taken);
  const account = findAccount(free, clues);
  const id = withRole(free, 'id').find(({ values }) => values.every((value) => value.length >= 6));
  const rest = free.filter((column) => ![currency, account, id].includes(column));
  const roles = {
    currency: currency?.number,
    account: account?.number,
    bank_id: id?.number,
    ...(wordsAsBefore(clues) ?? findDescription(rest)),
  };
  return Object.fromEntries(Object.entries(roles).filter(([, column]) => column !== undefined));
}

const isCurrencies = ({ shape, values }: Column) =>
  shape === 'text' && values.every((value) => currencyOf(value.toUpperCase()) !== undefined);

function findCurrency(free: Column[], columns: Column[], taken: ColumnRoles): Column | undefined {
  const amount = columns[(taken.amount ?? taken.debit ?? taken.credit ?? 0) - 1];
  if (!amount || currencyIn(amount.header)) return undefined;
  const used = new Set(Object.values(taken).flat());
  // Beside an amount that was passed over, a currency that changes or is often empty is the purchase's own.
  const isOriginal = ({ number, distinct, filled }: Column) =>
    (distinct > 1 || filled < 0.9) &&
    withRole(columns, 'fee').length === 0 &&
    withRole(columns, 'foreign', ...MONEY_ROLES).some(
      (other) =>
        other.shape === 'number' &&
        !used.has(other.number) &&
        Math.abs(other.number - number) === 1 &&
        (other.role !== 'foreign' || Math.abs(amount.number - number) > 1 || filled < 0.9),
    );
  const isBilled = amount.role === 'billed_amount';
  const candidates = free.filter(
    (column) =>
      isCurrencies(column) &&
      (column.exact || !isBilled) &&
      (column.role === 'currency' || (!column.role && column.filled > 0.9)) &&
      !isOriginal(column),
  );
  return best(
    candidates,
    ({ number, distinct, filled }) => filled * 100 - distinct * 10 - Math.abs(number - amount.number - 0.1),
  );
}

/** Title rows name the account, unless a column shows that it is one of several in the file. */
function findAccount(free: Column[], clues: Clues): Column | undefined {
  const unnamed = free.filter(
    ({ header, number, values, distinct }) =>
      header === '' &&
      distinct === 1 &&
      (values.length > 1 || number <= 2) &&
      ACCOUNT_NUMBER.test(values[0]!),
  );
  const candidates = [...withRole(free, 'account'), ...withRole(free, 'account_name'), ...unnamed];
  const column = candidates.find((candidate) => isHoldersOwn(candidate, clues));
  const titled = accountIn(clues.titles);
  if (!column || !titled) return column;
  return column.distinct > 1 && column.values.some((value) => normalizeAccount(value) === titled)
    ? column
    : undefined;
}

/** The holder's account is on every row and seldom changes; the other party's does neither, and follows its name. */
function isHoldersOwn(column: Column, { table, columns }: Clues): boolean {
  if (column.filled < 0.9) return false;
  const values = table.data.map((row) => cellAt(row, column.number));
  const distinct = new Set(values).size;
  const followsParty = withRole(columns, 'counterparty', 'payee').some(
    ({ number }) => number === column.number - 1,
  );
  const beforeTheirs =
    column.header !== '' && fold(columns[column.number]?.header ?? '').includes(fold(column.header));
  if (followsParty && !beforeTheirs) return distinct === 1 && values.length > 3;
  if (distinct === 1 || column.number === 1) return distinct <= MOST_ACCOUNTS;
  const runs = count(values.entries(), ([index, value]) => value !== values[index - 1]);
  return distinct <= MOST_ACCOUNTS && distinct * (runs === distinct ? 1.5 : 3) <= values.length;
}

/** A few rows say little about their columns, and a transaction should read the same in every file that has it. */
function wordsAsBefore({ table, siblings: [sibling] }: Clues): ColumnRoles | undefined {
  if (!sibling || table.headers.length === 0 || table.data.length >= FEW_ROWS) return undefined;
  const { counterparty, payer, payee, description } = sibling.columns;
  return { counterparty, payer, payee, description };
}

function findDescription(free: Column[]): ColumnRoles {
  const variety = ({ distinct }: Column) => distinct;
  const [payer, payee] = [withRole(free, 'payer')[0], withRole(free, 'payee')[0]];
  const sides = payer && payee ? { payer: payer.number, payee: payee.number } : undefined;
  const parties = sides ? withRole(free, 'counterparty') : withRole(free, 'counterparty', 'payee', 'payer');
  const counterparty = best(parties, (column) => variety(column) + Number(column.exact) / 2);
  const named = withRole(free, 'description');
  const known = Math.max(
    0,
    ...[...named, ...parties, ...withRole(free, 'payer', 'payee')].filter(isWords).map(variety),
  );
  const unknown = free.filter(
    (column) => (!column.role || column.role === 'type') && isWords(column) && !isCurrencies(column),
  );
  // A column of unknown meaning joins the description if it tells the rows apart as well as the known ones do.
  const tells = ({ role, header, distinct, filled, values }: Column) => {
    if (header === '') return distinct > 1 || filled < 0.9 || values.length === 1;
    return distinct > (role || counterparty ? Math.max(2, 2 * known) : Math.max(1, known - 1));
  };
  const telling = unknown.filter(tells);
  const fallback = known === 0 && telling.length === 0 ? unknown : telling;
  // The name that stands on every row is the holder's.
  const moreParties = parties.filter(
    (column) => column !== counterparty && (column.distinct > 1 || column.filled < 0.6),
  );
  const description = [...named, ...moreParties, ...fallback]
    .map(({ number }) => number)
    .sort((a, b) => a - b);
  return { counterparty: counterparty?.number, ...sides, description };
}

function isWords({ shape, values }: Column): boolean {
  return (
    shape === 'text' &&
    count(values, (value) => /\p{L}{2}/u.test(value) && !/^(?=.*\d{4})[-\w]+$/.test(value)) * 2 >=
      values.length
  );
}
