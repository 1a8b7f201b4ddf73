import { currencyIn, currencyOf } from '../../text/currencies.ts';
import { fold } from '../../text/fold.ts';
import { memoize } from '../../text/memoize.ts';
import { cellAt, filledCells, type Row } from '../table/grid.ts';
import { accountIn, balanceInTitles, currencyInTitles, normalizeAccount } from '../table/titles.ts';
import { headingStatus } from '../words/labels.ts';
import { phrases } from '../words/vocabulary.ts';
import { type Chain, chainBalances, type Link } from './balances.ts';
import type { Entry, RowReader } from './entries.ts';

/** The rows of one account in one currency, which share a running balance. */
export interface AccountRows {
  account: string | null;
  currency: string | null;
  /** Transactions and balance rows. */
  entries: Entry[];
  /** The title rows that introduce it. */
  titles: Row[];
}

/** Gives each row of a section the account, currency and status that its cells or the titles above it say. */
export function placeEntries(entries: Entry[], above: Row[], reader: RowReader): void {
  const { roles, clues } = reader;
  const headerCurrencies = clues.columns.map(({ header }) => currencyIn(header));
  const balanceCurrency = headerCurrencies[(roles.balance ?? 0) - 1];
  let account = accountIn(above) ?? accountIn(clues.titles);
  let currency = currencyInTitles(above) ?? currencyInTitles(clues.titles);
  let pending = above.map(heading).findLast(Boolean) === 'pending';
  let previous: Entry | undefined;
  for (const entry of entries) {
    const { row, written } = entry;
    if (entry.fate === 'title') {
      account = accountIn([row]) ?? account;
      currency = currencyInTitles([row]) ?? currency;
      pending = heading(row) === 'pending';
    }
    if (pending && entry.fate === 'transaction') entry.fate = 'pending';
    if (entry.fate !== 'transaction' && entry.fate !== 'balance') continue;
    const inherited = entry.fate === 'balance' || entry.date === null ? previous : undefined;
    const ownAccount = cellAt(row, roles.account);
    // Money out and money in may each have a column for their currency.
    const beside = roles.currency && written.kind === 'money' ? cellAt(row, written.column + 1) : '';
    const ownCurrency = cellAt(row, roles.currency) || beside;
    const money =
      written.kind === 'money' ? (written.currency ?? headerCurrencies[written.column - 1]) : null;
    entry.account = ownAccount
      ? accountOf(ownAccount)
      : ((roles.account ? inherited?.account : null) ?? account);
    entry.currency =
      currencyOf(ownCurrency.toUpperCase()) ?? money ?? inherited?.currency ?? balanceCurrency ?? currency;
    previous = entry;
  }
}

/** `Current` or `Main account` names the account that an older layout of the same bank leaves unnamed. */
const accountOf = memoize((cell) =>
  phrases('main_account').has(fold(cell)) ? null : normalizeAccount(cell),
);

function heading(row: Row) {
  const cells = filledCells(row);
  return cells.length === 1 ? headingStatus(cells[0]!) : null;
}

export function groupByAccount(entries: readonly Entry[], titles: Row[]): AccountRows[] {
  const groups = new Map<string, AccountRows>();
  const keyOf = ({ account, currency }: Entry) => `${account}\n${currency}`;
  for (const entry of entries) {
    if (entry.fate !== 'transaction' || groups.has(keyOf(entry))) continue;
    groups.set(keyOf(entry), { account: entry.account, currency: entry.currency, entries: [], titles: [] });
  }
  const [only, second] = groups.values();
  if (only && !second) only.titles = titles;
  for (const entry of entries) {
    if (entry.fate === 'transaction' || entry.fate === 'balance')
      (second ? groups.get(keyOf(entry)) : only)?.entries.push(entry);
  }
  return [...groups.values()];
}

/** `sign` turns the amounts as written into their effect on the account. */
export function chainOf({ entries, titles }: AccountRows, sign: bigint, { mark, roles }: RowReader): Chain {
  let date = entries.find((entry) => entry.date !== null)?.date ?? '';
  const links = entries.flatMap((entry): Link[] => {
    const line = entry.row.line;
    date = entry.date ?? date;
    if (entry.fate === 'transaction')
      return [{ line, date, amount: entry.amount * sign - entry.fee, balance: entry.balance }];
    const balance = entry.balance ?? (entry.written.kind === 'money' ? entry.amount * sign : null);
    // A bare `Balance` under the table closes it, unless the rows have their own.
    const closes =
      entry === entries.at(-1) && entry.date === null && entry.label === 'balance_row' && !roles.balance;
    const edge =
      entry.label === 'opening' || entry.label === 'closing' ? entry.label : closes ? 'closing' : undefined;
    return balance === null || (!edge && entry.date === null)
      ? []
      : [{ line, date, amount: 0n, balance, edge }];
  });
  if (links.every(({ balance }) => balance === null) || links.filter(({ edge }) => edge).length === 1) {
    for (const edge of ['opening', 'closing'] as const) {
      const balance = links.some((link) => link.edge === edge) ? null : balanceInTitles(titles, edge, mark);
      if (balance !== null)
        links.push({
          line: links.at(edge === 'opening' ? 0 : -1)!.line,
          date,
          amount: 0n,
          balance: roles.balance ? balance : balance * sign,
          edge,
        });
    }
  }
  return chainBalances(links);
}
