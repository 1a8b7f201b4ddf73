// How quickly the built `tarn` starts and answers a drop. Run `npm run build`, then `npx node tests/bench/service.ts`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { report, reportTurns, scratch, tarn, timeOf, watching } from './support/measure.ts';

const lake = scratch('lake');
const folder = join(lake, 'pipelines/spending/transactions/card');

/** A statement for one day, later than that of any lower number. */
function drop(number: number, rows: number): void {
  const date = new Date(Date.UTC(2024, 0, 1 + number)).toISOString().slice(0, 10);
  const lines = Array.from({ length: rows }, (_, row) => `${date},SHOP ${row},-${row + 1}.25,Card`);
  writeFileSync(join(folder, `${number}.csv`), ['Date,Description,Amount,Account', ...lines, ''].join('\n'));
}

async function measureWatch(): Promise<void> {
  const started = performance.now();
  await using watch = await watching(lake);
  report('tarn watch, until it is watching', performance.now() - started);
  await reportTurns('200 rows, from the drop to the commit', 15, async (turn) => {
    await sleep(200);
    return timeOf(() => {
      drop(turn, 200);
      return watch.nextRun();
    });
  });
  let runs = 0;
  const ms = await timeOf(async () => {
    for (let number = 100; number < 600; number++) await sleep(10, drop(number, 20));
    for (let rows = 0; rows < 500 * 20; runs++) rows += (await watch.nextRun()).rows_out;
  });
  report('500 files 10 ms apart, from the first to the last commit', ms, undefined, `runs: ${runs}`);
}

tarn(lake, 'init');
mkdirSync(folder);
await reportTurns('tarn --help', 9, () => tarn(lake, '--help').ms);
await measureWatch();
await reportTurns('tarn run with nothing to do', 5, () => tarn(lake, 'run').ms);
await reportTurns('tarn query', 5, () => tarn(lake, 'query', 'SELECT count(*) FROM transactions').ms);
