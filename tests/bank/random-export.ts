import * as fc from 'fast-check';

const SHOPS = [
  'Juniper Kettle Cafe',
  'Total Balance Yoga',
  'Pellam, Voss & Co',
  'O\'Harrow\'s "Best" Deli',
  'Bäckerei Möwe',
  'TOTAL',
  'New Balance',
  'Garage 24; Nord',
];
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** Each language writes numeric dates in its own order, or either way where `orders` has both. */
const LANGUAGES = [
  {
    orders: ['dmy', 'mdy'],
    date: 'Date',
    booked: 'Posting Date',
    text: 'Description',
    amount: 'Amount',
    debit: 'Debit',
    credit: 'Credit',
    flag: 'Dr/Cr',
    flags: ['Dr', 'Cr'],
    balance: 'Balance',
    status: 'Status',
    states: ['Posted', 'Pending'],
    fee: 'Fee',
    opening: 'Opening balance',
    total: 'Total',
    pay: 'Norvane Payroll',
  },
  {
    orders: ['dmy'],
    date: 'Belegdatum',
    booked: 'Buchungstag',
    text: 'Verwendungszweck',
    amount: 'Betrag',
    debit: 'Soll',
    credit: 'Haben',
    flag: 'S/H',
    flags: ['S', 'H'],
    balance: 'Saldo',
    status: 'Status',
    states: ['Gebucht', 'Vorgemerkt'],
    fee: 'Gebühr',
    opening: 'Anfangssaldo',
    total: 'Summe',
    pay: 'Norvane Gehalt',
  },
  {
    orders: ['dmy'],
    date: 'Fecha',
    booked: 'Fecha valor',
    text: 'Concepto',
    amount: 'Importe',
    debit: 'Cargo',
    credit: 'Abono',
    flag: 'Signo',
    flags: ['D', 'H'],
    balance: 'Saldo',
    status: 'Estado',
    states: ['Realizado', 'Pendiente'],
    fee: 'Comisión',
    opening: 'Saldo inicial',
    total: 'Total',
    pay: 'Nómina Norvane',
  },
  {
    orders: ['dmy'],
    date: 'Datum',
    booked: 'Rentedatum',
    text: 'Omschrijving',
    amount: 'Bedrag',
    debit: 'Af',
    credit: 'Bij',
    flag: 'Af Bij',
    flags: ['Af', 'Bij'],
    balance: 'Saldo',
    status: 'Status',
    states: ['Geboekt', 'In behandeling'],
    fee: 'Kosten',
    opening: 'Beginsaldo',
    total: 'Totaal',
    pay: 'Salaris Norvane',
  },
];

const movement = fc.record({
  gap: fc.constantFrom(0, 0, 1, 1, 2, 5, 31),
  cents: fc.oneof(
    fc.integer({ min: 1, max: 30_000 }),
    fc.integer({ min: 1, max: 3000 }).map((whole) => whole * 100),
  ),
  shop: fc.constantFrom(...SHOPS),
  kind: fc.constantFrom('out', 'out', 'out', 'out', 'out', 'refund', 'income'),
  fee: fc.constantFrom(0, 0, 0, 150),
  pending: fc.constantFrom(false, false, false, false, true),
});

const traits = fc.record({
  language: fc.constantFrom(...LANGUAGES),
  header: fc.constantFrom(true, true, true, false),
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  quoteAll: fc.boolean(),
  newline: fc.constantFrom('\n', '\r\n'),
  date: fc.constantFrom('iso', 'compact', 'numeric', 'numeric', 'short-year', 'named', 'timed'),
  monthFirst: fc.boolean(),
  number: fc.constantFrom(['', '.'], [',', '.'], ['.', ','], [' ', ','], ['’', '.'], ['', ',']),
  trimZeros: fc.boolean(),
  minus: fc.constantFrom('-#', '-#', '−#', '#-', '(#)'),
  symbol: fc.constantFrom('#', '#', '$#', '# kr'),
  money: fc.constantFrom('signed', 'signed', 'card', 'pair', 'signed-pair', 'flag', 'suffix'),
  balance: fc.constantFrom('none', 'every-row', 'every-row', 'end-of-day'),
  newestFirst: fc.boolean(),
  booked: fc.boolean(),
  status: fc.boolean(),
  fee: fc.constantFrom(false, false, true),
  title: fc.boolean(),
  opening: fc.boolean(),
  total: fc.boolean(),
  textFirst: fc.boolean(),
});

/** A random ledger printed with random traits: its text, its true rows, and the true answers to any question. */
export const randomExport = fc
  .tuple(
    traits,
    fc.array(movement, { minLength: 1, maxLength: 25, size: 'max' }),
    fc.integer({ min: 0, max: 700 }),
  )
  .map(([style, movements, start]) => print(normalize(style), movements, start));

function normalize(style) {
  const monthFirst = style.monthFirst && style.language.orders.includes('mdy') && style.number[1] === '.';
  return {
    ...style,
    monthFirst,
    status: style.status && style.header,
    fee: style.fee && style.header && style.money === 'signed',
  };
}

function printDate(day, { date, monthFirst }) {
  const iso = new Date(Date.UTC(2023, 0, 1 + day)).toISOString().slice(0, 10);
  const [y, m, d] = iso.split('-');
  const lead = monthFirst ? `${m}/${d}` : `${d}/${m}`;
  const forms = {
    iso,
    compact: y + m + d,
    numeric: `${lead}/${y}`,
    'short-year': `${lead}/${y.slice(2)}`,
    named: `${Number(d)} ${MONTHS[m - 1]} ${y}`,
    timed: `${iso}T23:30:00-05:00`,
  };
  return forms[date];
}

function printMoney(cents, { number: [group, mark], trimZeros, minus, symbol }) {
  const [whole, fraction] = (Math.abs(cents) / 100).toFixed(2).split('.');
  const decimals = trimZeros ? fraction.replace(/0+$/, '') : fraction;
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, group) + (decimals ? mark + decimals : '');
  const text = symbol.replace('#', () => digits);
  return cents < 0 ? minus.replace('#', () => text) : text;
}

function moneyCells(cents, style) {
  const { language: words } = style;
  const [signed, size] = [printMoney(cents, style), printMoney(Math.abs(cents), style)];
  const pair = (debit) => ({ [words.debit]: cents < 0 ? debit : '', [words.credit]: cents < 0 ? '' : size });
  return {
    signed: { [words.amount]: signed },
    card: { [words.amount]: printMoney(-cents, style) },
    pair: pair(size),
    'signed-pair': pair(signed),
    flag: { [words.amount]: size, [words.flag]: words.flags[cents < 0 ? 0 : 1] },
    suffix: { [words.amount]: `${size} ${cents < 0 ? 'Dr' : 'Cr'}` },
  }[style.money];
}

function print(style, movements, start) {
  const { language: words } = style;
  const card = style.money === 'card';
  // A card's file shows what it is: purchases outnumber the rest, and it is paid off in so many words.
  const all = card
    ? [
        ...movements.map((row) => ({ ...row, kind: 'out' })),
        ...[0, 1].map(() => ({ ...movements[0], kind: 'out', pending: false })),
        { ...movements[0], kind: 'income', pending: false },
      ]
    : movements;
  let [day, balance] = [start, card ? -52_311 : 1_234_567];
  const shown = () => printMoney(card ? -balance : balance, style);
  const opening = shown();
  const rows = [];
  const truth = [];
  all.forEach(({ gap, cents, shop, kind, fee, pending }, index) => {
    day += gap;
    const text = kind === 'income' ? (card ? 'PAYMENT - THANK YOU' : words.pay) : shop;
    const gross = kind === 'out' ? -cents : cents;
    const net = gross - (style.fee ? fee : 0);
    const waits = style.status && pending;
    if (!waits) balance += net;
    if (!waits) truth.push(`${printDate(day, { date: 'iso' })} ${(net / 100).toFixed(2)} ${text}`);
    const hasBalance = !waits && (style.balance === 'every-row' || all[index + 1]?.gap !== 0);
    rows.push({
      ...(style.textFirst && { [words.text]: text }),
      [words.date]: printDate(day, style),
      ...(style.booked && { [words.booked]: printDate(day + (index % 3), style) }),
      [words.text]: text,
      ...moneyCells(gross, style),
      ...(style.fee && { [words.fee]: printMoney(fee, style) }),
      ...(style.status && { [words.status]: words.states[Number(waits)] }),
      ...(style.balance !== 'none' && { [words.balance]: hasBalance ? shown() : '' }),
    });
  });
  const names = Object.keys(rows[0]);
  if (style.opening && style.balance !== 'none')
    rows.unshift({
      [words.date]: printDate(start, style),
      [words.text]: words.opening,
      [words.balance]: opening,
    });
  if (style.newestFirst) [rows, truth].forEach((list) => list.reverse());
  if (style.total) rows.push({}, { [words.text]: words.total, ...moneyCells(-98_765, style) });
  const quote = (cell) =>
    style.quoteAll || cell.includes(style.delimiter) || cell.includes('"')
      ? `"${cell.replaceAll('"', '""')}"`
      : cell;
  const table = [
    ...(style.title ? [['Norvane Bank'], ['Account:', '4417009'], []] : []),
    ...(style.header ? [names] : []),
    ...rows.map((row) => names.map((name) => row[name] ?? '')),
  ];
  return {
    text: table.map((cells) => cells.map(quote).join(style.delimiter) + style.newline).join(''),
    truth,
    answers: {
      'decimal-mark': { decimal_mark: style.number[1] },
      'amount-column': { columns: { fee: names.indexOf(words.fee) + 1 || undefined } },
      'date-order': { date_order: style.monthFirst ? 'mdy' : 'dmy' },
      sign: { sign: card ? 'out-positive' : 'out-negative' },
    },
  };
}
