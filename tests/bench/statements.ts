// A household's lake, through the CLI: `npm run bench -- statements`, or `node tests/bench/statements.ts FILES`.
import { join } from 'node:path';
import { inventRows, PATTERNS, printExport, randomFor } from '../bank/patterns.ts';
import { forgetTables, reportTurns, scratch, tarn, watching, writeOld } from './support/measure.ts';

const FILES = Number(process.argv[2] ?? 120);
const ROWS = 150;
const NEW_ROWS = 130;
const DROPS = 7;
const MONTH = 30 * 86_400_000;

const lake = scratch('lake');
const folder = join(lake, 'pipelines/spending/transactions');
const months = Math.ceil(FILES / 6) + DROPS;

/** All in one folder. Two accounts share a layout, one has no header, and only one file in six names its account. */
const accounts = ['Metro Bank', 'Metro Bank', 'Halifax card', 'GLS', 'Bilt card', 'SunTrust, headerless'].map(
  (name, index) => {
    const pattern = PATTERNS.find((each) => each.name === name)!;
    const start = Date.UTC(2026, 0, 1) - months * MONTH;
    const rows = inventRows(
      pattern,
      randomFor(`${name} ${index}`),
      months * NEW_ROWS + ROWS,
      months * 30,
      start,
    );
    // A third of the texts carry a reference, as banks' do.
    for (const row of rows) if (row.id % 3 === 0) row.text += ` ${row.id}`;
    return { pattern, rows };
  },
);

/** Each export repeats the last rows of the one before. */
function exportOf(number: number) {
  const { pattern, rows } = accounts[number % accounts.length]!;
  const first = Math.floor(number / accounts.length) * NEW_ROWS;
  const { bytes } = printExport(pattern, rows.slice(first, first + ROWS));
  return [join(folder, `export (${number}).csv`), bytes] as const;
}

function checkRows(files: number): void {
  const expected = files * NEW_ROWS + accounts.length * (ROWS - NEW_ROWS);
  const sql = "SELECT count(*) || ' in ' || count(DISTINCT account) FROM spending.transactions";
  const { stdout } = tarn(lake, 'query', sql);
  if (!stdout.includes(`${expected} in ${accounts.length}`))
    throw new Error(`Expected ${expected} transactions in ${accounts.length} accounts: ${stdout}`);
}

tarn(lake, 'init');
for (let number = 0; number < FILES; number++) writeOld(...exportOf(number));
await reportTurns(`first build, ${FILES} files of ${ROWS} rows`, 3, () => {
  forgetTables(lake);
  return tarn(lake, 'run').ms;
});
checkRows(FILES);
await reportTurns('nothing to do', 3, () => tarn(lake, 'run').ms);
{
  await using watch = await watching(lake);
  await reportTurns('a further file under tarn watch', DROPS, (turn) =>
    watch.drop(...exportOf(FILES + turn)),
  );
}
checkRows(FILES + DROPS);
