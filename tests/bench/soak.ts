// 1,000 new files and then 300 replaced ones, under one watching process. No row may be lost. Memory rises with the
// tables, which the merge reads whole, so it is over the replacements that it has to stay flat.
import { median, report, scratch } from './support/measure.ts';
import { soak } from './support/soak.ts';

const FILES = 1000;
const DROPS = 1300;
const STRETCH = 100;
const MOST_GROWTH = 1.15;

const samples = await soak(scratch('soak'), FILES, DROPS);
const of = (what: 'mb' | 'ms', from: number) => median(STRETCH, (turn) => samples[from + turn][what]);
for (let from = 0; from < DROPS; from += STRETCH) {
  const what = `drops ${from + 1} to ${from + STRETCH}, ${from < FILES ? 'new' : 'replaced'} files, median`;
  report(what, await of('ms', from), undefined, `${Math.round(await of('mb', from))} MB`);
}
if ((await of('mb', DROPS - STRETCH)) > MOST_GROWTH * (await of('mb', FILES)))
  throw new Error('Memory did not stay flat.');
