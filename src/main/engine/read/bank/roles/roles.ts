import type { ColumnRoles, DateOrder, DecimalMark } from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { scanDate } from '../../text/dates.ts';
import type { Clues } from '../table/clues.ts';
import { cellAt, notAStatement, type Row } from '../table/grid.ts';
import { trend } from '../tally.ts';
import { statusIn } from '../words/labels.ts';
import { findMoneyRoles } from './money-roles.ts';
import { findDateRoles, findStatusColumn, findTextRoles } from './text-roles.ts';

/** The dates, with whatever the user chose. They come first, since proving a balance needs the order of the rows. */
export function decideDateRoles(
  clues: Clues,
  saved: ColumnRoles | undefined,
): ColumnRoles & { date: number } {
  const chosen = clues.choices.columns ?? {};
  const roles = { ...(saved ?? (chosen.date ? {} : findDateRoles(clues))), ...chosen };
  if (!roles.date) throw notAStatement('no column holds dates');
  return { ...roles, date: roles.date };
}

/** The saved or detected roles, with the user's choices over them. */
export function withChoices(roles: ColumnRoles, clues: Clues): ColumnRoles {
  return checked(override(roles, clues.choices.columns ?? {}), clues);
}

export function detectRoles(
  clues: Clues,
  dateRoles: ColumnRoles,
  mark: DecimalMark,
  order: DateOrder,
): ColumnRoles {
  const status = findStatusColumn(clues.columns);
  const dateOf = (row: Row) =>
    scanDate(cellAt(row, dateRoles.date) || cellAt(row, dateRoles.booking_date))?.[order];
  const rows = clues.table.data.filter(
    (row) => dateOf(row) && (statusIn(cellAt(row, status)) ?? 'booked') === 'booked',
  );
  const money = choosesMoney(dateRoles)
    ? chosenMoney(clues)
    : findMoneyRoles(clues, mark, { rows, trend: trend(rows.map((row) => dateOf(row)!)) });
  const taken = { ...(status && { status }), ...money, ...dateRoles };
  return { ...taken, ...findTextRoles(clues, taken) };
}

const choosesMoney = ({ amount, debit, credit }: ColumnRoles) => Boolean(amount ?? debit ?? credit);

function chosenMoney({ columns }: Clues): ColumnRoles {
  const balance = columns.find(({ role }) => role === 'balance');
  return balance ? { balance: balance.number } : {};
}

/** One amount column and a pair of columns exclude each other, so choosing one drops the other. */
function override(roles: ColumnRoles, chosen: ColumnRoles): ColumnRoles {
  const dropped = chosen.amount
    ? ['debit', 'credit']
    : choosesMoney(chosen)
      ? ['amount', 'second_amount', 'direction']
      : [];
  const kept = Object.entries(roles).filter(([role]) => !dropped.includes(role));
  return { ...Object.fromEntries(kept), ...chosen };
}

function checked(roles: ColumnRoles, { columns }: Clues): ColumnRoles {
  const beyond = Object.values(roles)
    .flat()
    .find((column) => column && column > columns.length);
  if (beyond) {
    throw new ProblemError({
      code: 'no-such-column',
      message: `Column ${beyond} was chosen, but this file has only ${columns.length}.`,
      hint: 'Correct `columns` for this file, or remove it to have the columns found again.',
    });
  }
  if (!choosesMoney(roles)) throw notAStatement('no column holds amounts of money');
  return roles;
}
