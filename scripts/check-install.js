// Installs Tarn in the two ways that users do, and uses each outside the checkout. Run it on the oldest Node.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const work = mkdtempSync(join(tmpdir(), 'tarn-install-'));

// `tarn` must find its own way to a newer Node, with no help from the checkout's.
const paths = process.env.PATH.split(delimiter).filter((path) => !path.includes('node_modules'));
const env = { ...process.env, PATH: [dirname(process.execPath), ...paths].join(delimiter) };

const run = (program, args, cwd = work) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });
const install = (args, cwd) =>
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', ...args], cwd);

async function checkServe(tarn, lake) {
  const server = spawn(tarn, ['serve', '--lake', lake], {
    cwd: work,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const [script] = /assets\/[^"]+\.js/.exec(await (await fetch(url)).text());
    assert.equal((await fetch(new URL(script, url), { method: 'HEAD' })).status, 200);
  } finally {
    server.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

async function checkCommands(how, tarn) {
  const lake = join(mkdtempSync(join(work, 'use-')), 'lake');
  const statement = join(dirname(lake), 'export.csv');
  writeFileSync(
    statement,
    'Date,Description,Amount,Account\n2026-09-14,BAKERY,-4.50,Card\n2026-09-15,SALARY,2000.00,Card\n',
  );
  run(tarn, ['init', '--lake', lake]);
  run(tarn, ['add', statement, '--lake', lake]);
  const answer = run(tarn, [
    'query',
    'SELECT sum(amount)::DOUBLE AS total FROM transactions',
    '--format',
    'json',
    '--lake',
    lake,
  ]);
  assert.deepEqual(JSON.parse(answer), [{ total: 1995.5 }]);
  await checkServe(tarn, lake);
  console.log(`${how}: init, add, query and serve work on Node ${process.version}.`);
}

try {
  run('npm', ['pack', '--loglevel=error', '--pack-destination', work], checkout);
  const tarball = readdirSync(work).find((name) => name.endsWith('.tgz'));
  install(['--global', '--prefix', join(work, 'global'), join(work, tarball)]);
  await checkCommands('The tarball, installed globally', join(work, 'global/bin/tarn'));

  const project = join(work, 'project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  install(
    [
      `git+${pathToFileURL(checkout).href.replace(/\/$/, '')}#${run('git', ['rev-parse', 'HEAD'], checkout).trim()}`,
    ],
    project,
  );
  await checkCommands(
    'A git URL, installed in a project',
    join(project, 'node_modules/tarn-lake/bin/tarn.js'),
  );
} finally {
  rmSync(work, { recursive: true, force: true });
}
