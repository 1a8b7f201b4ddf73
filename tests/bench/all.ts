// `npm run bench` runs every benchmark of this folder; `npm run bench -- build shapes` runs those that it names.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { availableParallelism, machine } from 'node:os';
import { join } from 'node:path';

const known = readdirSync(import.meta.dirname).flatMap((file) =>
  file.endsWith('.ts') && file !== 'all.ts' ? file.slice(0, -3) : [],
);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;

console.log(`${availableParallelism()} cores, ${machine()}, Node ${process.version}`);
for (const name of names) {
  console.log(`\n${name}`);
  if (!known.includes(name)) throw new Error(`The benchmarks are ${known.join(', ')}.`);
  if (
    spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`)], { stdio: 'inherit' }).status !== 0
  )
    process.exitCode = 1;
}
