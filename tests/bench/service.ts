// How quickly the built `tarn` starts and answers a drop. Run `npm run build`, then `npx node tests/bench/service.ts`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/main/engine/lake/paths.ts';

const lake = mkdtempSync(join(tmpdir(), 'tarn-bench-'));
const folder = join(lake, 'pipelines/spending/transactions/card');
const command = (...args: string[]) => [packagePath('bin/tarn.js'), ...args, '--lake', lake];
const tarn = (...args: string[]) => spawnSync(process.execPath, command(...args));

async function report(what: string, times: number, work: (turn: number) => unknown): Promise<void> {
  const taken = [];
  for (let turn = 0; turn < times; turn++) {
    await sleep(200);
    const start = performance.now();
    await work(turn);
    taken.push(performance.now() - start);
  }
  taken.sort((a, b) => a - b);
  console.log(
    `${what}: median ${Math.round(taken[times >> 1]!)} ms, worst ${Math.round(taken.at(-1)!)} ms of ${times}`,
  );
}

/** A statement for one day, later than that of any lower number. */
function drop(number: number, rows: number): void {
  const date = new Date(Date.UTC(2024, 0, 1 + number)).toISOString().slice(0, 10);
  const lines = Array.from({ length: rows }, (_, row) => `${date},SHOP ${row},-${row + 1}.25,Card`);
  writeFileSync(join(folder, `${number}.csv`), ['Date,Description,Amount,Account', ...lines, ''].join('\n'));
}

try {
  tarn('init');
  mkdirSync(folder);
  await report('tarn --help', 9, () => tarn('--help'));

  const started = performance.now();
  const watch = spawn(process.execPath, command('watch', '--json'));
  const runs = createInterface(watch.stdout)[Symbol.asyncIterator]();
  await once(watch.stderr, 'data');
  console.log(`tarn watch, until it is watching: ${Math.round(performance.now() - started)} ms`);
  await report('200 rows, from the drop to the commit', 15, (turn) => {
    drop(turn, 200);
    return runs.next();
  });
  await report('500 files 10 ms apart, from the first to the last commit', 1, async () => {
    for (let number = 100; number < 600; number++) await sleep(10, drop(number, 20));
    let count = 0;
    for (let rows = 0; rows < 500 * 20; count++) rows += JSON.parse((await runs.next()).value).rows_out;
    console.log(`They made ${count} run(s).`);
  });
  watch.kill();
  await once(watch, 'exit');

  await report('tarn run with nothing to do', 5, () => tarn('run'));
  await report('tarn query', 5, () => tarn('query', 'SELECT count(*) FROM transactions'));
} finally {
  rmSync(lake, { recursive: true, force: true });
}
