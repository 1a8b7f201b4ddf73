import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openLedger } from '../../src/main/engine/read/statements/ledger.ts';
import { readRegister } from '../../src/main/engine/read/statements/register.ts';
import { Intake } from '../../src/main/engine/read/statements/take-in.ts';
import { pipelineConfig } from '../../src/shared/config/pipeline.ts';
import { temporaryFolder } from '../support/folder.ts';
import { exportsOf, money, worlds } from './random-exports.ts';

const config = pipelineConfig.parse({
  version: 1,
  source_containers: [{ id: 'bank', path_prefix: 'bank/', format: 'bank_statement' }],
});
const [source] = config.source_containers;
const observer = { signal: new AbortController().signal, log() {}, progress() {} };

/** Takes the files in, batch by batch, and gives the counted transactions after each batch. */
async function count(lake: string, batches: ReturnType<typeof exportsOf>[]) {
  const place = { lake, slug: 'spending', source };
  const register = readRegister(place);
  const paths = new Set<string>();
  const states = [];
  for (const batch of batches) {
    for (const { path } of batch) paths.add(path);
    const intake = new Intake(source, register);
    intake.take(
      paths,
      batch.map(({ path, text }) => ({ path, fingerprint: text, bytes: Buffer.from(text) })),
    );
    const { outcomes } = await openLedger(place, config, observer, intake);
    const rows = [...outcomes.values()]
      .flatMap((own) => [...own])
      .filter(([, { fate }]) => fate === 'transaction');
    states.push(
      rows.map(([row, { id, account }]) => ({ id, account, content: `${row.date} ${row.amount}` })),
    );
  }
  return states;
}

test('overlapping exports of random accounts count each transaction once, singly or together', async () => {
  const lake = temporaryFolder();
  const property = fc.asyncProperty(worlds, async (world) => {
    const files = exportsOf(world);
    const truth = [...new Set(files.flatMap(({ rows }) => rows))];
    const [together] = await count(lake, [files]);
    const singly = await count(
      lake,
      files.map((file) => [file]),
    );

    expect(together.map(({ content }) => content).sort()).toEqual(
      truth.map((row) => `${row.bought} ${money(row.cents)}`).sort(),
    );
    expect(new Set(together.map(({ id }) => id)).size).toBe(truth.length);
    expect(
      singly
        .at(-1)!
        .map(({ content }) => content)
        .sort(),
    ).toEqual(together.map(({ content }) => content).sort());
    if (world.namedBy !== 'nothing') {
      expect(new Set(together.map(({ account }) => account)).size).toBe(world.accounts.length);
    }
    const last = new Map(singly.at(-1)!.map(({ id, content }) => [id, content]));
    expect(singly.flat().filter(({ id, content }) => last.get(id) !== content)).toEqual([]);
  });
  await fc.assert(property, {
    seed: 20_260_104,
    numRuns: 150,
  });
});
