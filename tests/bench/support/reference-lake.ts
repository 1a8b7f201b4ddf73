import { join } from 'node:path';
import { spendingExample } from '../../support/configs.ts';
import { configure, randomFrom, scratch, writeOld } from './measure.ts';

const random = randomFrom(8);
const below = (limit: number) => Math.floor(random() * limit);
const word = () =>
  Array.from({ length: 3 + below(2) }, () => 'BCDFGHKLMNPRSTVZ'[below(16)] + 'AEIOU'[below(5)]).join('');

const KEYWORDS = [...new Set(Array.from({ length: 3300 }, word))].slice(0, 3000);

/** Most merchants hold one of the first 300 keywords, and one in twenty holds two. */
const MERCHANTS = Array.from({ length: 3000 }, (_, index) => {
  const name = index % 5 === 4 ? word() : KEYWORDS[below(300)];
  return `${['', 'POS ', 'Sq *'][below(3)]}${name} ${index % 20 === 0 ? KEYWORDS[below(300)] : word().toLowerCase()}`;
});

export const rulesOf = (keywords: number) =>
  Array.from({ length: keywords / 3 }, (_, rule) => ({
    input_patterns: KEYWORDS.slice(rule * 3, rule * 3 + 3),
    output: `CATEGORY ${rule % 40}`,
  }));

let references = 0;

/** One month's file. Three rows in ten carry a reference that no other row has. */
export function monthOfRows(month: number, rows: number): string {
  const prefix = `${2018 + Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, '0')}`;
  const lines = Array.from({ length: rows }, (_, row) => {
    const day = String(1 + Math.floor((row * 28) / rows)).padStart(2, '0');
    const reference = below(10) < 3 ? ` REF${100_000_000 + references++}` : '';
    return `${prefix}-${day},${MERCHANTS[below(3000)]}${reference},${(below(40_000) / 100 - 300).toFixed(2)},${['chequing', 'savings', 'visa'][below(3)]}\n`;
  });
  return `date,description,amount,account\n${lines.join('')}`;
}

export const referenceConfig = (keywords = 300, table = {}) =>
  spendingExample({ rules: rulesOf(keywords), merchant: false, table });
export const WITH_DEDUP = { dedup_keys: ['date', 'description', 'amount', 'account'] };

export function referenceLake(name: string, files = 100, rows = 20_000) {
  const lake = scratch(name);
  const folder = join(lake, 'pipelines/spending/transactions');
  for (let month = 0; month < files; month++)
    writeOld(join(folder, `m${String(month).padStart(4, '0')}.csv`), monthOfRows(month, rows));
  configure(lake, referenceConfig());
  return { lake, folder, table: join(lake, 'warehouse/spending/transactions') };
}

export const COLUMNS = 'date, description, amount, account, category, year, month';

export function baselineSql(folder: string, target: string, keywords = 300): string {
  const cases = rulesOf(keywords).map(
    ({ input_patterns, output }) =>
      `WHEN ${input_patterns.map((one) => `contains(description, '${one}')`).join(' OR ')} THEN '${output}'`,
  );
  return `COPY (
    SELECT date, description, amount, account, CASE ${cases.join(' ')} END AS category, year(date) AS year, month(date) AS month
    FROM (SELECT * REPLACE (upper(description) AS description) FROM read_csv('${folder}/*.csv', auto_detect = false, header = true,
      columns = {date: 'DATE', description: 'VARCHAR', amount: 'DOUBLE', account: 'VARCHAR'}))
  ) TO '${target}' (FORMAT parquet, PARTITION_BY (year, month), OVERWRITE)`;
}
