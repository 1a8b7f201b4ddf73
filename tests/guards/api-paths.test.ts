import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { Service } from '../../src/main/service/service.ts';
import { methods } from '../../src/shared/api/contract.ts';
import { bankLake, csv } from '../statements/bank-lake.ts';
import { makeLake } from '../support/lake.ts';

const PRIVATE = 'not for the lake';
const DEPTH = 5;

/** These reach the keychain, a server or the desktop, and have tests of their own. */
const ELSEWHERE = /^(mirror\.|secrets\.|host\.pick|imports\.test|lake\.open|pipelines\.delete)/;
/** Here the user has picked a file, which may be anywhere. */
const PICKED = /^(viewer\.open|files\.add|pipelines\.(propose|createFromFile|inspectBundle|import)) path/;

/** The least that a schema accepts, with `textAt` giving each text by its path. */
function fill(schema, textAt: (path: string[]) => string, path: string[] = []) {
  const [choice] = schema.anyOf ?? schema.oneOf ?? [];
  if (choice) return fill(choice, textAt, path);
  if ('const' in schema || schema.enum) return schema.const ?? schema.enum[0];
  if (schema.type === 'string') return textAt(path);
  if (schema.type === 'array') return schema.minItems ? [fill(schema.items, textAt, path)] : [];
  if (schema.type !== 'object') return schema.type === 'boolean' ? false : 1;
  const wanted = Object.entries<{ type?: string }>(schema.properties ?? {}).filter(
    ([key, { type }]) => schema.required?.includes(key) || (type === 'string' && path.length === 0),
  );
  return Object.fromEntries(wanted.map(([key, inner]) => [key, fill(inner, textAt, [...path, key])]));
}

test('no text in any call leads a read or a write out of the lake', async () => {
  const bank = bankLake();
  await bank.drop('a.csv', csv('2026-01-15,Rent,-900.00'));
  const around = makeLake();
  const way = 'in/'.repeat(DEPTH);
  for (let depth = 0; depth < DEPTH; depth++) {
    for (const end of ['', '.json', '.sql'])
      around.write(`${'in/'.repeat(depth)}private${end}`, `"${PRIVATE}"`);
  }
  cpSync(bank.path, join(around.path, way), { recursive: true, preserveTimestamps: true });
  const outside = () => Object.entries(around.stamps('.')).filter(([name]) => !name.startsWith(way));
  const before = outside();
  const service = new Service(join(around.path, way));
  onTestFinished(() => service.close());

  const source = bank.config().source_containers[0].id;
  const usual = { slug: 'spending', source, table: 'transactions', template: 'blank', sql: 'SELECT 1' };
  const leads = [
    ...Array.from({ length: DEPTH }, (_, depth) => `${'../'.repeat(depth + 1)}private`),
    join(around.path, 'private'),
  ];
  let calls = 0;
  for (const [name, { params }] of Object.entries(methods).filter(([one]) => !ELSEWHERE.test(one))) {
    const schema = z.toJSONSchema(params, { io: 'input', unrepresentable: 'any' });
    const places: string[] = [];
    fill(schema, (path) => String(places.push(path.join('.'))));
    for (const place of places.filter((one) => !PICKED.test(`${name} ${one}`))) {
      for (const lead of leads) {
        const given = fill(schema, (path) =>
          path.join('.') === place ? lead : (usual[path.at(-1)!] ?? 'x'),
        );
        const reply = await service.reply(name, given, new AbortController().signal);
        const call = `${name} ${JSON.stringify(given)}`;
        expect(JSON.stringify(reply), call).not.toContain(PRIVATE);
        expect.soft(JSON.stringify(reply), call).not.toContain('"code":"unexpected"');
        expect(outside(), call).toEqual(before);
        calls++;
      }
    }
  }
  expect(calls).toBeGreaterThan(400);
}, 180_000);
