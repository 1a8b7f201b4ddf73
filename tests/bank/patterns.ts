// Prints exports from the patterns in fixtures/banks/patterns, whose README gives the notation.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';

const FOLDER = join(import.meta.dirname, '../fixtures/banks/patterns');
const DAY = 86_400_000;
const SHOPS = [
  'Copper Finch Cafe',
  'WRENFIELD MARKET 0412',
  'Larkmoor Fuel',
  'Dunmere Books',
  'Hollin & Tace',
  'Total Balance Yoga',
  'TUNEBOX.COM',
  "O'Harrow's Deli",
  'Brightfen Transit',
];

/** Numbers in [0, 1) that are the same for the same name. */
export function randomFor(name: string): () => number {
  let turn = 0;
  return () => hash('sha256', `${name} ${turn++}`, 'buffer').readUInt32BE() / 2 ** 32;
}

export const PATTERNS = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.txt'))
  .flatMap((set) =>
    readFileSync(join(FOLDER, set), 'utf8')
      .split(/^=== /m)
      .slice(1)
      .map((block) => {
        const [title, ...lines] = block.replace(/\n$/, '').replaceAll('→', '\t').split('\n');
        const [name, ...settings] = title.split(' | ');
        const options = Object.fromEntries(settings.map((setting) => [...setting.split('='), 'yes']));
        return { set, name, options, lines };
      }),
  );

/** `count` transactions over `days`, in the order of booking. Amounts are in cents. */
export function inventRows({ options }, random: () => number, count: number, days: number, start: number) {
  const below = (limit: number) => Math.floor(random() * limit);
  const shops = options.savings?.split(',') ?? [...SHOPS, ...(options.shops?.split(',') ?? [])];
  const unit = options.number?.endsWith('234') ? 100 : 1;
  const bookings = Array.from({ length: count }, () => start + below(days) * DAY).sort((a, b) => a - b);
  const paidAt = below(count);
  let balance = (options.card ? -150_000 - below(90_000) : 900_000 + below(300_000)) * unit;
  return bookings.map((booked, index) => {
    const [luck, shop] = [random(), shops[below(shops.length)]];
    const paid = index % 25 === paidAt % 25;
    const [text, cents] = paid
      ? [options.paid ?? 'Veldane Works', (options.card ? 40_000 : 210_000) + below(60_000)]
      : luck < 0.07 && !options.savings
        ? [shop, 500 + below(6000)]
        : luck < 0.15 && !options.savings
          ? ['Saltmarsh Lettings', -125_000]
          : [shop, -200 - below(14_000)];
    const lag = options.lag && !paid ? below(4) : 0;
    const amount = (options.savings ? -cents : cents) * unit;
    const fee = options.fee && luck > 0.75 ? 25 + below(170) : 0;
    balance += amount;
    return { date: booked - lag * DAY, booked, text, amount, fee, balance, paid, id: 1e8 + below(9e8) };
  });
}

function printDate(time: number, format: string, locale = 'en-US'): string {
  const date = new Date(time);
  const [YYYY, MM, DD] = date.toISOString().slice(0, 10).split('-');
  const named = (style) => date.toLocaleDateString(locale, { ...style, timeZone: 'UTC' });
  const [MMM, MMMM] = [named({ month: 'short' }), named({ month: 'long' })];
  const parts = { YYYY, YY: YYYY.slice(2), MMMM, MMM, MON: MMM.toUpperCase(), MM, DD, M: +MM, D: +DD };
  return format.replace(/YYYY|YY|MON|M+|D+|W/g, (part) => parts[part] ?? named({ weekday: 'short' }));
}

function printNumber(cents: number, { number = '1234.56', minus = '-#', plus = '#' }): string {
  const [, group, mark, decimals] = /^1(\D?)234(\D?)(.*)$/.exec(number);
  const [whole, fraction] = (Math.abs(cents) / 100).toFixed(decimals.length).split('.');
  const text = [whole.replace(/\B(?=(\d{3})+$)/g, group), fraction].filter(Boolean).join(mark);
  return (cents < 0 ? minus : plus).replace('#', () =>
    decimals === '5x' ? text.replace(/.00$|0$/, '') : text,
  );
}

export function printExport({ options, lines }, rows: ReturnType<typeof inventRows>) {
  const sum = (sign: number) => rows.reduce((total, { amount }) => total + Math.max(0, sign * amount), 0);
  const [first, last] = [rows[0], rows.at(-1)];
  const fill = (line: string, row = last) => {
    const { amount, balance } = row;
    const opening = first.balance - first.amount;
    const dates = { date: row.date, booked: row.booked, from: first.booked, to: last.booked };
    const numbers = {
      amount,
      balance,
      opening,
      before: balance - amount,
      fee: row.fee,
      gross: amount + row.fee,
      abroad: Math.round(amount * 1.17),
      closing: last.balance,
      outs: sum(-1),
      ins: sum(1),
      net: sum(1) - sum(-1),
    };
    const more = {
      ...numbers,
      size: Math.abs(amount),
      out: amount < 0 ? -amount : '',
      in: amount > 0 ? amount : '',
    };
    const words = { text: row.text, id: row.id, n: rows.indexOf(row) + 1, count: rows.length };
    return line
      .replace(/«(.*?)\|(.*?)»/g, (_, usual, other) => (row.id % 4 === 0 ? other : usual))
      .replace(/<([^<>|]*)\|([^<>|]*)(?:\|([^<>]*))?>/g, (_, out, back, paid = back) =>
        amount < 0 ? out : row.paid ? paid : back,
      )
      .replace(/\{([-~]?)(\w+)(?::(.*?))?\}/g, (_, sign, key, format) => {
        if (key in dates) return printDate(dates[key], format ?? options.date, options.locale);
        if (key in words) return words[key];
        if (more[key] === '') return format ?? '';
        if (sign === '~') return printNumber(Math.abs(more[key]), { number: options.number });
        return printNumber(sign ? -more[key] : more[key], options);
      });
  };
  const ordered = options.newest ? rows.toReversed() : rows;
  const body = lines.filter((line) => line.startsWith('> ')).map((line) => line.slice(2));
  const at = lines.findIndex((line) => line.startsWith('> '));
  const text = [
    ...lines.slice(0, at).map((line) => fill(line)),
    ...ordered.flatMap((row) => body.map((line) => fill(line, row))),
    ...lines.slice(at + body.length).map((line) => fill(line)),
    '',
  ].join('\r\n');
  return {
    text,
    bytes: iconv.encode(text, options.encoding ?? 'utf-8'),
    expected: ordered.map((row) => ({
      date: printDate(row.date, 'YYYY-MM-DD'),
      amount: (row.amount / 100).toFixed(2),
      text: row.text,
    })),
  };
}
