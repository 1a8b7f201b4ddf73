/** An invented household's ledger, and the exports that its three banks would give. The sample is one such year. */

export interface Entry {
  date: string;
  account: 'Checking' | 'Savings' | 'Visa';
  description: string;
  cents: number;
  /** What it truly is. A refund is spending. */
  kind: 'income' | 'spending' | 'transfer';
  category: string;
}

/** A card purchase: its text with `%` for a digit, its category, times a month, and its range in dollars. */
const HABITS: [string, string, number, number, number][] = [
  ["TRADER JOE'S #5%% PORTLAND OR", 'Groceries', 3.6, 38, 112],
  ['SAFEWAY #1447 PORTLAND OR', 'Groceries', 2.4, 18, 96],
  ['COSTCO WHSE #0111 TIGARD OR', 'Groceries', 0.8, 110, 245],
  ['STARBUCKS STORE %%%%% PORTLAND OR', 'Eating out', 4, 4, 11],
  ['SQ *LARKSPUR COFFEE Portland OR', 'Eating out', 3, 4, 14],
  ['CHIPOTLE 2%%% PORTLAND OR', 'Eating out', 1.4, 12, 31],
  ['TST* FERN & ALDER BISTRO', 'Eating out', 1.5, 58, 142],
  ['DD *DOORDASH NOODLEWORKS 855-431-0459 CA', 'Eating out', 1.6, 26, 62],
  ['SHELL OIL 574%%%%%%%% PORTLAND OR', 'Transport', 2.4, 38, 64],
  ['UBER *TRIP HELP.UBER.COM CA', 'Transport', 1.5, 11, 38],
  ['CITY OF PORTLAND PARKING', 'Transport', 1.4, 2, 12],
  ['AMZN Mktp US*2K%%L%%Q0 Amzn.com/bill WA', 'Shopping', 2.8, 12, 118],
  ['TARGET 000%%%%% PORTLAND OR', 'Shopping', 1.2, 22, 135],
  ['REI #11 PORTLAND OR', 'Shopping', 0.3, 45, 260],
  ['THE HOME DEPOT #4004 PORTLAND OR', 'Home', 0.6, 14, 170],
  ['WALGREENS #%%%% PORTLAND OR', 'Health', 0.9, 8, 48],
  ['REGAL CINEMAS 0%%% PORTLAND OR', 'Leisure', 0.7, 18, 46],
  ['SQ *TWO HERONS Portland OR', 'Uncategorised', 1.1, 16, 44],
  ['SQ *MARLOW & FINCH Portland OR', 'Uncategorised', 0.5, 24, 88],
];

/** Month, day, text, category, dollars spent. */
const OCCASIONS: [number, number, string, string, number][] = [
  [2, 11, 'MAPLE ROW DENTAL PORTLAND OR', 'Health', 240],
  [3, 6, 'ALASKA AIR 0272%%%%%%%%% SEATTLE WA', 'Travel', 486.4],
  [4, 14, 'AIRBNB * HM%%QX%%Z SAN FRANCISCO CA', 'Travel', 612.75],
  [5, 9, 'IKEA PORTLAND OR', 'Home', 389.96],
  [5, 20, 'IKEA PORTLAND OR', 'Home', -79.99],
  [7, 2, 'DELTA AIR 0062%%%%%%%%% ATLANTA GA', 'Travel', 918.2],
  [8, 13, 'MARRIOTT HARBORSIDE SAN DIEGO CA', 'Travel', 1124.58],
  [9, 17, 'JIFFY LUBE #1013 PORTLAND OR', 'Transport', 318.42],
  [10, 4, 'TICKETMASTER 800-653-8000 CA', 'Leisure', 214.3],
  [11, 24, 'BEST BUY 000%%%%% BEAVERTON OR', 'Shopping', 649.99],
  [12, 8, 'ETSY.COM*WRENSTUDIO BROOKLYN NY', 'Shopping', 187.5],
  [12, 12, 'NORDSTROM #0020 PORTLAND OR', 'Shopping', 342.1],
  [12, 22, 'NORDSTROM #0020 PORTLAND OR', 'Shopping', -68],
];

const OPENING_CENTS = { Checking: 612_408, Savings: 940_000, Visa: 0 };

const dayOf = (year: number, month: number, day: number) =>
  new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);

/** `appetite` multiplies the number of card purchases, for a large ledger. */
export function household({ years = 1, lastYear = 2026, appetite = 1 } = {}): Entry[] {
  let state = 20_260_101;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const between = (low: number, high: number) => low + random() * (high - low);
  const entries: Entry[] = [];
  let owed = 0;

  for (let count = 0; count < years * 12; count++) {
    const [year, month] = [lastYear - years + 1 + Math.floor(count / 12), (count % 12) + 1];
    const first = entries.length;
    const add = (account: Entry['account'], day: number, text: string, dollars: number, category: string) => {
      const isIncome = ['Salary', 'Interest', 'Other income'].includes(category);
      entries.push({
        date: dayOf(year, month, day),
        account,
        description: text.replaceAll('%', () => String(Math.floor(random() * 10))),
        cents: Math.round(dollars * 100),
        kind: category === 'Transfer' ? 'transfer' : isIncome ? 'income' : 'spending',
        category,
      });
    };

    for (const day of [1, 15])
      add('Checking', day, 'FELLSIDE LABS PAYROLL PPD ID: 91%%%%%%', month > 6 ? 2792.4 : 2684.15, 'Salary');
    if (month === 4) add('Checking', 21, 'IRS TREAS 310 TAX REF PPD ID: 91%%%%%%', 1246, 'Other income');
    add('Checking', 2, 'LARCH COURT RENT WEB ID: 47%%%%%%', month > 8 ? -1795 : -1720, 'Housing');
    add(
      'Checking',
      9,
      'PORTLAND GENERAL ELECTRIC 33%%%%%%',
      -between(92, 108) - 6 * Math.abs(month - 7),
      'Bills',
    );
    add('Checking', 12, 'COMCAST CABLE 87%%%%%% WEB', -79.99, 'Bills');
    add('Checking', 18, 'T-MOBILE PCS SVC 62%%%%% WEB', -65, 'Bills');
    add('Checking', 20, 'GEICO AUTO PPD ID: 35%%%%%%', -118.4, 'Insurance');
    add('Visa', 5, 'NETFLIX.COM 866-579-7172 CA', month > 9 ? -17.99 : -15.49, 'Subscriptions');
    add('Visa', 14, 'Spotify USA 877-778-1161 NY', -11.99, 'Subscriptions');
    add('Visa', 17, 'PLANET FITNESS 844-880-7180 OR', -24.99, 'Health');
    add('Checking', 16, 'Online Transfer to Savings ...7730 ref %%%%%%%%', -600, 'Transfer');
    add('Savings', 17, 'Transfer from Checking ...4021', 600, 'Transfer');
    add('Savings', 28, 'Interest paid', 27 + (count % 12) * 1.87, 'Interest');
    if (owed > 0) {
      add('Checking', 22, 'VISA CREDIT CARD AUTOPAY PPD ID: 47%%%%%%', -owed / 100, 'Transfer');
      add('Visa', 24, 'AUTOMATIC PAYMENT - THANK YOU', owed / 100, 'Transfer');
    }
    for (const [text, category, often, low, high] of HABITS) {
      for (let left = often * appetite * between(0.6, 1.4); left > random(); left--)
        add('Visa', Math.ceil(between(0, 28)), text, -between(low, high), category);
    }
    for (const [when, day, text, category, dollars] of OCCASIONS)
      if (when === month) add('Visa', day, text, -dollars, category);
    owed = -total(entries.slice(first).filter((one) => one.account === 'Visa' && one.kind === 'spending'));
  }
  return entries.toSorted((a, b) => a.date.localeCompare(b.date));
}

export const total = (entries: readonly Entry[]) => entries.reduce((sum, { cents }) => sum + cents, 0);

export const closingCents = (entries: readonly Entry[], account: Entry['account']) =>
  OPENING_CENTS[account] + total(entries.filter((entry) => entry.account === account));

type Line = Entry & { balance: number };

const money = (cents: number) => (cents / 100).toFixed(2);
const american = (date: string) => `${date.slice(5, 7)}/${date.slice(8)}/${date.slice(0, 4)}`;
const inAndOut = (cents: number) => (cents < 0 ? `${money(-cents)},` : `,${money(cents)}`);
const spelled = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

const LAYOUTS: Record<Entry['account'], (lines: Line[]) => string[]> = {
  Checking: (lines) => [
    'Posting Date,Description,Amount,Currency,Balance',
    ...lines
      .toReversed()
      .map(
        (one) => `${american(one.date)},"${one.description}",${money(one.cents)},USD,${money(one.balance)}`,
      ),
  ],
  Savings: (lines) => [
    'Savings account activity',
    '',
    'Date,Details,Withdrawals (USD),Deposits (USD),Balance (USD)',
    ...lines.map(
      (one) =>
        `"${spelled.format(new Date(one.date))}",${one.description},${inAndOut(one.cents)},${money(one.balance)}`,
    ),
  ],
  Visa: (lines) => [
    'Transaction Date,Description,Debit,Credit,Currency',
    ...lines.map((one) => `${one.date},"${one.description}",${inAndOut(one.cents)},USD`),
  ],
};

/** An account's export of the days that `covers` takes. */
export function exportOf(
  entries: readonly Entry[],
  account: Entry['account'],
  covers = (_date: string) => true,
) {
  let balance = OPENING_CENTS[account];
  const lines = entries
    .filter((entry) => entry.account === account)
    .map((entry) => ({ ...entry, balance: (balance += entry.cents) }));
  return `${LAYOUTS[account](lines.filter(({ date }) => covers(date))).join('\n')}\n`;
}

export const ACCOUNTS = ['Checking', 'Savings', 'Visa'] as const;
