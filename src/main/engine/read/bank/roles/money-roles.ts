import type { ColumnRoles, DecimalMark } from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { abs } from '../../text/amounts.ts';
import { amountReader, readMoney } from '../rows/amount-reader.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, countsRows, quoteColumn, withRole } from '../table/columns.ts';
import { cellAt, notAStatement, type Row } from '../table/grid.ts';
import { best, count, sole } from '../tally.ts';
import { mayName, MONEY_ROLES } from '../words/header-roles.ts';
import { statesBalance } from '../words/labels.ts';
import { feeProblem } from './fees.ts';
import { proposePlans } from './money-plans.ts';
import type { Plan } from './plan.ts';

const PROOF_ROWS = 40;

/** The first transactions that count, with the direction in which their dates run (0 if unknown). */
export interface ProofRows {
  rows: Row[];
  trend: number;
}

/** Finds the amount and the balance: by arithmetic where some column is a running balance, else by name. */
export function findMoneyRoles(clues: Clues, mark: DecimalMark, { rows, trend }: ProofRows): ColumnRoles {
  const sample = rows.slice(0, PROOF_ROWS);
  const plans = proposePlans(
    clues,
    rows.filter(
      (row, index) => (index > PROOF_ROWS && index < rows.length - 3) || !row.cells.some(statesBalance),
    ),
    mark,
  );
  const candidates = balanceCandidates(clues.columns).map((column) => ({
    column,
    balances: sample.map((row) => readMoney(cellAt(row, column.number), mark)),
  }));
  const proofs = (candidates.length > 0 ? plans : []).flatMap((plan) => {
    const amounts = netAmounts(plan.roles, mark, sample);
    return candidates
      .filter(({ column }) => !Object.values(plan.roles).includes(column.number))
      .flatMap(({ column, balances }) => prove(plan, column, amounts, balances, trend));
  });
  const proof = best(proofs, ({ score }) => score);
  if (proof) return proof.roles;
  const sibling =
    clues.table.headers.length === 0 ? clues.siblings.find(({ columns }) => columns.balance) : undefined;
  if (sibling && rows.length < 3) {
    const { amount, debit, credit, direction, balance } = sibling.columns;
    return amount ? { amount, direction, balance } : { debit, credit, balance };
  }
  refuseOtherData(clues.columns);
  // With no values to go by, a header that has several meanings may have been given another.
  const named = clues.columns.find(({ header }) => mayName(header, MONEY_ROLES));
  if (named && plans.length === 0 && clues.table.data.length === 0) return { amount: named.number };
  // The statement's opening or closing balance may be repeated on every row.
  const running = withRole(clues.columns, 'balance').filter(
    ({ distinct, values }) => distinct > 1 || values.length < 3,
  );
  const balance = best(running, ({ exact, filled }) => Number(exact) + filled);
  return { ...mostLikely(plans, clues, mark, sample), ...(balance && { balance: balance.number }) };
}

/** Orders, invoices and prices also have dates and amounts. They lack the columns that only accounts have. */
function refuseOtherData(columns: Column[]): void {
  const foreign = withRole(columns, 'not_bank').find(({ exact }) => exact);
  const banking = withRole(
    columns,
    'balance',
    'debit',
    'credit',
    'fee',
    'account',
    'booking_date',
    'value_date',
  );
  if (banking.length > 0) return;
  if (foreign) throw notAStatement(`it has a column “${foreign.header}” and no balance`);
  if (columns.every(({ shape }) => shape === 'date' || shape === 'number'))
    throw notAStatement('nothing says what the amounts were for');
}

function balanceCandidates(columns: Column[]): Column[] {
  const amounts = withRole(columns, 'amount', 'billed_amount', 'debit', 'credit').length;
  return columns
    .filter(
      ({ shape, role, values }) =>
        shape === 'number' &&
        ((!role && !countsRows(values)) || role === 'balance' || (role === 'amount' && amounts > 1)),
    )
    .slice(0, 12);
}

function netAmounts(roles: ColumnRoles, mark: DecimalMark, rows: Row[]): (bigint | null)[] {
  const { read } = amountReader(roles, mark, rows);
  return rows.map(read).map((amount) => (amount.kind === 'money' ? amount.money - amount.fee : null));
}

/** A plan is proven when most steps from one balance to the next are the amounts between them. */
function prove(
  plan: Plan,
  column: Column,
  amounts: (bigint | null)[],
  balances: (bigint | null)[],
  trend: number,
) {
  const directions = trend === 0 ? [1, -1] : [Math.sign(trend)];
  const steps = directions.map((direction) => balanceSteps(amounts, balances, direction));
  const fitting = (fits: (step: Step) => boolean) => Math.max(...steps.map((list) => count(list, fits)));
  const withAmount = Math.max(
    fitting(({ moved, change }) => moved === change),
    stepsFromBalanceBefore(amounts, balances, directions) - 0.6,
    // Some banks list the days one way and each day's rows the other way.
    column.role === 'balance' || trend === 0 ? 0 : linkedRows(amounts, balances) - 0.5,
  );
  const signed = Math.max(withAmount, fitting(({ moved, change }) => moved === -change) - 0.25);
  const unsigned = isUnsigned(plan, amounts)
    ? fitting(({ moved, change }) => moved === abs(change)) - 0.75
    : 0;
  const hits = Math.max(signed, unsigned);
  const named = column.role === 'balance' && plan.rank > 1;
  if (hits < steps[0]!.length * 0.5 || hits <= (named || steps[0]!.length === 1 ? 0 : 1)) return [];
  const roles = {
    ...plan.roles,
    balance: column.number,
    ...(unsigned > signed && { direction: column.number }),
  };
  return [{ roles, score: hits + plan.rank / 100 + (named ? 0.1 : 0) }];
}

function isUnsigned({ roles }: Plan, amounts: (bigint | null)[]): boolean {
  return (
    Boolean(roles.amount) && !roles.direction && amounts.every((amount) => amount === null || amount >= 0n)
  );
}

interface Step {
  moved: bigint;
  change: bigint;
}

function balanceSteps(amounts: (bigint | null)[], balances: (bigint | null)[], direction: number): Step[] {
  const steps: Step[] = [];
  let previous: bigint | null = null;
  let moved = 0n;
  for (let step = 0; step < amounts.length; step++) {
    const index = direction > 0 ? step : amounts.length - 1 - step;
    const balance = balances[index] ?? null;
    moved += amounts[index] ?? 0n;
    if (balance === null) continue;
    if (previous !== null && (moved !== 0n || balance !== previous))
      steps.push({ moved, change: balance - previous });
    [previous, moved] = [balance, 0n];
  }
  return steps;
}

/** How many steps fit if each balance is that before its row. */
function stepsFromBalanceBefore(
  amounts: (bigint | null)[],
  balances: (bigint | null)[],
  directions: number[],
): number {
  const after = balances.map((balance, index) =>
    balance === null ? null : balance + (amounts[index] ?? 0n),
  );
  return Math.max(
    ...directions.map((direction) =>
      count(balanceSteps(amounts, after, direction), ({ moved, change }) => moved === change),
    ),
  );
}

/** The rows whose balance, less their amount, is the balance of another row. */
function linkedRows(amounts: (bigint | null)[], balances: (bigint | null)[]): number {
  const known = new Set(balances);
  return count(
    amounts.entries(),
    ([index, amount]) => amount && balances[index] != null && known.has(balances[index] - amount),
  );
}

function mostLikely(
  plans: Plan[],
  { columns, siblings }: Clues,
  mark: DecimalMark,
  rows: Row[],
): ColumnRoles {
  const plan = best(plans, ({ rank }) => rank);
  if (!plan || plan.rank <= 0) throw notAStatement('no column holds amounts of money');
  const amounts = String(netAmounts(plan.roles, mark, rows));
  const rival = plans.find(
    (other) =>
      other !== plan && other.rank === plan.rank && String(netAmounts(other.roles, mark, rows)) !== amounts,
  );
  if (!rival) return plan.roles;
  const moneyIn = (roles: ColumnRoles) =>
    String([roles.amount, roles.second_amount, roles.debit, roles.credit, roles.fee]);
  const usual = sole(siblings.map((sibling) => moneyIn(sibling.columns)));
  const asBefore = [plan, rival].find(({ roles }) => moneyIn(roles) === usual);
  if (asBefore) return asBefore.roles;
  const [first, second] = [plan, rival].map(({ roles }) =>
    quoteColumn(columns, (roles.amount ?? roles.debit)!),
  );
  const fee = plan.roles.fee ?? rival.roles.fee;
  if (fee && first === second) throw feeProblem(columns, plan.roles, fee);
  throw new ProblemError({
    code: 'amount-column',
    message: `Nothing in this file shows whether ${first} or ${second} is the amount that the account was charged.`,
    hint: 'Choose the amount column for this file (`columns.amount`).',
  });
}
