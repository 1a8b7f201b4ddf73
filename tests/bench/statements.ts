// How quickly bank statements are taken in. Run `npx node tests/bench/statements.ts [files]`.
import { randomUUID } from 'node:crypto';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { runPipeline } from '../../src/main/engine/run/run-pipeline.ts';
import { report, scratch } from './support/measure.ts';

const FILES = Number(process.argv[2] ?? 120);
const ROWS = 150;
const SHOPS = ['Juniper Kettle Cafe', 'Brightfen Transit', 'Marlowby Grocers', 'Tindlewick Books'];

const lake = scratch('lake');
const folder = join(lake, 'pipelines/spending/transactions');

/** A month of five rows a day, whose first fifth is also the end of the month before. No file names its account. */
function drop(month: number): void {
  const lines = Array.from({ length: ROWS }, (_, index) => {
    const row = month * ROWS * 0.8 + index;
    const date = new Date(Date.UTC(1970, 0, 1 + Math.floor(row / 5))).toISOString().slice(0, 10);
    return `${date},${SHOPS[row % SHOPS.length]} ${row % 37},-${1 + (row % 89)}.25`;
  });
  writeFileSync(join(folder, `${1000 + month}.csv`), ['Date,Description,Amount', ...lines, ''].join('\n'));
}

async function reportRun(what: string): Promise<void> {
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  const { status, counts, nodes } = await runPipeline(
    { lake, slug: 'spending', runId: randomUUID(), trigger: 'manual' },
    { signal: new AbortController().signal, log() {}, progress() {} },
  );
  const { user, system } = process.cpuUsage(cpuBefore);
  const more = `${Math.round((user + system) / 1000)} ms of CPU, listing ${nodes[0]?.timings.list} ms; ${status}, ${counts.rows_out} new, ${counts.rows_deduped} already there`;
  report(what, performance.now() - start, undefined, more);
}

cpSync(packagePath('resources/templates/spending/pipelines'), join(lake, 'pipelines'), { recursive: true });
mkdirSync(folder, { recursive: true });
for (let month = 0; month < FILES; month++) drop(month);
await reportRun(`${FILES} files of ${ROWS} rows`);
await reportRun('nothing to do');
for (let month = FILES; month < FILES + 3; month++) {
  drop(month);
  await reportRun('one more file');
}
