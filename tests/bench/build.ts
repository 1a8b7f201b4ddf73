// The reference lake: a first build and a dropped file, each beside the plain DuckDB script.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  checkEqual,
  configure,
  duckdbScript,
  forgetTables,
  median,
  node,
  report,
  scratch,
  tarn,
  watching,
  writeOld,
} from './support/measure.ts';
import {
  baselineSql,
  COLUMNS,
  monthOfRows,
  referenceConfig,
  referenceLake,
  rulesOf,
  WITH_DEDUP,
} from './support/reference-lake.ts';

const { lake, folder, table } = referenceLake('reference');
const firstBuild = () =>
  median(5, () => {
    forgetTables(lake);
    return tarn(lake, 'run').ms;
  });

const baseline = await median(3, () => duckdbScript(baselineSql(folder, scratch('baseline'))).ms);
report('Baseline: the DuckDB script, 2 million rows', baseline);

if (process.env.TARN_BENCH_POLARS) {
  const script = `const pl = require(process.env.TARN_BENCH_POLARS), text = pl.col('description');
    const category = ${JSON.stringify(rulesOf(300))}.reduce((chain, rule) => chain.when(rule.input_patterns
      .map((one) => text.str.contains(one, true)).reduce((a, b) => a.or(b))).then(pl.lit(rule.output)), pl).otherwise(pl.lit(null));
    const date = pl.col('date').str.strptime(pl.Date, '%Y-%m-%d');
    const all = pl.scanCSV('${folder}/*.csv').withColumns(text.str.toUpperCase(), date)
      .withColumns(category.alias('category'), pl.col('date').dt.year().alias('year'), pl.col('date').dt.month().alias('month')).collectSync();
    for (const part of all.partitionBy(['year', 'month'])) part.drop(['year', 'month'])
      .writeParquet('${scratch('polars')}' + part.getColumn('year').get(0) + '-' + part.getColumn('month').get(0) + '.parquet');`;
  report('The same in Polars', await median(3, () => node('-e', script).ms), baseline);
}

report('First build by `tarn run`', await firstBuild(), baseline);
await checkEqual(COLUMNS, table, scratch('baseline'));
configure(lake, referenceConfig(3000));
report('The same with 3,000 keywords', await firstBuild(), baseline);
configure(lake, referenceConfig(300, WITH_DEDUP));
report('The same with 300 keywords and dedup keys', await firstBuild(), baseline);

/** Under names that sort first and last, each overlapping a month that the table has. */
async function drops(into: { lake: string; folder: string }): Promise<number> {
  await using watcher = await watching(into.lake);
  return await median(11, (turn) =>
    watcher.drop(join(into.folder, `${turn % 2 ? 'a' : 'z'}${turn}.csv`), monthOfRows(turn * 7, 200)),
  );
}
const drop = await drops({ lake, folder });
report('A 200-row file under `tarn watch`, arrival to commit', drop, baseline);

const written = () => {
  const { ms, stdout } = tarn(lake, 'run', '--json');
  return [ms, undefined, `partitions written: ${JSON.parse(stdout).partitions_written}`] as const;
};
writeOld(join(folder, 'm0050.csv'), monthOfRows(50, 20_000));
report('`tarn run` after one file changed', ...written());
rmSync(join(folder, 'm0007.csv'));
report('`tarn run` after one file was removed', ...written());
rmSync(lake, { recursive: true });

if (!process.env.TARN_BENCH_QUICK) {
  const large = referenceLake('large', 1000);
  configure(large.lake, referenceConfig(300, WITH_DEDUP));
  const built = tarn(large.lake, 'run');
  report('First build of a lake ten times the size, with dedup', built.ms, undefined, `${built.mb} MB`);
  const later = await drops(large);
  report('The same drop in that lake', later, undefined, `${(later / drop).toFixed(2)} times as long`);
}
