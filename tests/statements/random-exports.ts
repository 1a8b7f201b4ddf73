import * as fc from 'fast-check';

const DAYS = 40;
const SHOPS = ['Juniper Kettle Cafe', 'Brightfen Transit', 'Marlowby Grocers', 'Tindlewick Books'];
const PRICES = [380, 290, 380, 1899];

export interface Row {
  account: number;
  bought: string;
  booked: string;
  description: string;
  cents: number;
  balance: number;
  id: string;
}

const dateOf = (day: number) => new Date(Date.UTC(2026, 0, 10 + day)).toISOString().slice(0, 10);
export const money = (cents: number) => (cents / 100).toFixed(2);

const purchase = fc.record({ shop: fc.nat(SHOPS.length - 1), lag: fc.constantFrom(0, 0, 0, 1, 4) });
const cut = fc.record({
  from: fc.nat(120),
  length: fc.integer({ min: 1, max: 60 }),
  newestFirst: fc.boolean(),
  newLayout: fc.boolean(),
  arrival: fc.nat(1000),
});
const account = fc.record({
  days: fc.array(fc.array(purchase, { minLength: 1, maxLength: 3 }), { minLength: DAYS, maxLength: DAYS }),
  cuts: fc.array(cut, { minLength: 1, maxLength: 5 }),
});

/** Accounts at one bank, and the exports that someone downloaded of them. */
export const worlds = fc.record({
  namedBy: fc.constantFrom('number', 'folder', 'nothing'),
  extra: fc.constantFrom('none', 'balance', 'id', 'booked'),
  accounts: fc.array(account, { minLength: 1, maxLength: 3 }),
});

type World = typeof worlds extends fc.Arbitrary<infer Value> ? Value : never;

/** In order of booking. Every account pays the same fee on the same days; unnamed ones pay their own prices. */
function ledgerOf(world: World, account: number): Row[] {
  const rows: Row[] = [];
  let balance = 500_000 * (account + 1);
  const add = (day: number, lag: number, description: string, price: number) => {
    balance -= price;
    const [bought, booked, id] = [
      dateOf(day - lag),
      dateOf(day),
      `TX${account}K${7919 * (rows.length + 13)}`,
    ];
    rows.push({ account, bought, booked, description, cents: -price, balance, id });
  };
  for (const [day, purchases] of world.accounts[account].days.entries()) {
    for (const { shop, lag } of purchases) {
      const price = PRICES[shop] + (world.namedBy === 'nothing' ? account : 0);
      add(day, world.extra === 'booked' ? lag : 0, SHOPS[shop], price);
    }
    if (day % 10 === 5) add(day, 0, 'MONTHLY SERVICE FEE', 1200);
  }
  return rows;
}

function print(world: World, rows: Row[], newLayout: boolean, newestFirst: boolean): string {
  const columns: [string, (row: Row) => string][] = [
    ['Transaction Date', (row) => row.bought],
    newLayout
      ? ['Details', (row) => `POS ${row.description.toUpperCase()}`]
      : ['Description', (row) => row.description],
    ['Amount', (row) => money(row.cents)],
  ];
  if (world.extra === 'booked') columns.push(['Post Date', (row) => row.booked]);
  if (world.extra === 'balance') columns.push(['Balance', (row) => money(row.balance)]);
  if (world.extra === 'id') columns.push(['Transaction ID', (row) => row.id]);
  if (world.namedBy === 'number') columns.push(['Account Number', (row) => `4417009${row.account}`]);
  const lines = (newestFirst ? rows.toReversed() : rows).map((row) => columns.map(([, cell]) => cell(row)));
  return [columns.map(([name]) => name), ...lines]
    .map((cells) => `${cells.join(newLayout ? ';' : ',')}\n`)
    .join('');
}

/** The exports in order of arrival. Each may end within a day; one with balances or ids may begin within one too. */
export function exportsOf(world: World): { path: string; text: string; rows: Row[] }[] {
  const named = world.namedBy !== 'nothing';
  const files = world.accounts.flatMap(({ cuts }, account) => {
    const ledger = ledgerOf(world, account);
    return cuts.map(({ from, length, newestFirst, newLayout, arrival }) => {
      let start = from % ledger.length;
      const changed = named && newLayout;
      if (!named || !['balance', 'id'].includes(world.extra) || cuts.some((other) => other.newLayout)) {
        start = ledger.findIndex((row) => row.booked === ledger[start].booked);
      }
      const rows = ledger.slice(start, start + length);
      return { account, arrival, rows, text: print(world, rows, changed, newestFirst) };
    });
  });
  return files
    .sort((a, b) => a.arrival - b.arrival)
    .map(({ account, rows, text }, index) => ({
      path: `${world.namedBy === 'folder' ? `card${account}/` : ''}export-${index + 10}.csv`,
      text,
      rows,
    }));
}
