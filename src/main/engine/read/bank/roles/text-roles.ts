import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { daysBetween, scanDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, countsRows, withRole } from '../table/columns.ts';
import { cellAt, notAStatement } from '../table/grid.ts';
import { accountIn, normalizeAccount } from '../table/titles.ts';
import { best, count } from '../tally.ts';
import { DATE_ROLES } from '../words/header-roles.ts';
import { statusOf } from '../words/labels.ts';
import { findCurrency } from './currency-column.ts';
import { findDescription, wordsAsBefore } from './description-columns.ts';

/** Not a British sort code, which all of a branch's accounts share. */
const ACCOUNT_NUMBER = /^(?!\d\d-\d\d-\d\d$)[A-Z]{0,2}\d[-\dA-Z*. ]{6,}$/;
const MOST_ACCOUNTS = 20;
const LONGEST_LAG_DAYS = 20;

/** The columns that date a transaction, best first. */
export function findDateColumns({ columns, table }: Clues): Column[] {
  const awaitsDates = ({ shape, role }: Column) =>
    table.data.length === 0 && shape === 'empty' && DATE_ROLES.includes(role!);
  const dates = columns.filter(
    (column) => (column.shape === 'date' && column.role !== 'other_date') || awaitsDates(column),
  );
  // A date that is the same on every row is the statement's own, such as the start of its period.
  const anyVaries = dates.some(({ distinct }) => distinct > 2);
  return dates
    .filter(
      ({ header, exact, distinct, filled }) => !header || exact || distinct > 1 || filled < 1 || !anyVaries,
    )
    .sort((a, b) => datePlace(a) - datePlace(b));
}

/** A date of unknown meaning comes between the booking date and the value date, and a rare one comes last. */
function datePlace({ role, exact, filled }: Column): number {
  if (filled < 0.5 && role !== 'purchase_date') return DATE_ROLES.length;
  const unknown = !role || (role === 'date' && !exact);
  return unknown ? DATE_ROLES.indexOf('value_date') - 0.5 : DATE_ROLES.indexOf(role);
}

export function findDateRoles(clues: Clues): ColumnRoles {
  const [first, ...others] = findDateColumns(clues);
  if (!first) throw notAStatement('no column holds dates');
  const mayBePurchase = ({ role, exact }: Column) =>
    role !== 'value_date' && (role === first.role || !role || !exact);
  const isSure = first.exact && (first.role === 'purchase_date' || first.role === 'date');
  const earlier = isSure
    ? undefined
    : others.find((other) => mayBePurchase(other) && precedes(other, first, clues));
  const [date, booking] = earlier ? [earlier, first] : [first, others[0]];
  return { date: date.number, ...(booking && { booking_date: booking.number }) };
}

/** A purchase is booked on its day or soon after, so of two unnamed dates it is the one that is never later. */
function precedes(early: Column, late: Column, { table }: Clues): boolean {
  const pairs = table.data.map((row) => [early, late].map(({ number }) => scanDate(cellAt(row, number))));
  return (['dmy', 'mdy', 'ymd'] as const).some((order) => {
    const lags = pairs.flatMap(([from, to]) =>
      from?.[order] && to?.[order] ? daysBetween(from[order], to[order]) : [],
    );
    const isSoon = lags.every((lag) => lag >= 0 && lag <= LONGEST_LAG_DAYS);
    return isSoon && lags.some(Boolean) && lags.length >= pairs.length * 0.8;
  });
}

export function findStatusColumn(columns: Column[]): number | undefined {
  const known = ({ values }: Column) => count(values, statusOf);
  const candidates = columns.filter(
    (column) =>
      column.shape === 'text' &&
      !(column.role === 'ignore' && column.exact) &&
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
  const id = withRole(free, 'id').find(({ values }) => !countsRows(values));
  const rest = free.filter((column) => ![currency, account, id].includes(column));
  const roles = {
    currency: currency?.number,
    account: account?.number,
    bank_id: id?.number,
    ...(wordsAsBefore(clues) ?? findDescription(rest)),
  };
  return Object.fromEntries(Object.entries(roles).filter(([, column]) => column !== undefined));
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
