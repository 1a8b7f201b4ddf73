// 1,000 drops under one watching process: no row may be lost, and memory has to stay flat.
import { median, report, scratch } from './support/measure.ts';
import { soak } from './support/soak.ts';

const DROPS = 1000;
const STRETCH = 100;
/** The tables grow by 150 rows a drop and are read whole by the merge, so a little growth is theirs. */
const MOST_GROWTH = 1.25;

const samples = await soak(scratch('soak'), DROPS);
const memory: number[] = [];
for (let from = 0; from < DROPS; from += STRETCH) {
  const of = (what: 'mb' | 'ms') => median(STRETCH, (turn) => samples[from + turn][what]);
  memory.push(await of('mb'));
  report(
    `drops ${from + 1} to ${from + STRETCH}, median`,
    await of('ms'),
    undefined,
    `${Math.round(memory.at(-1)!)} MB`,
  );
}
if (memory.at(-1)! > MOST_GROWTH * memory[1]) throw new Error('Memory did not stay flat.');
