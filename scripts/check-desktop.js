// Packs the desktop app around an empty stand-in for Electron's runtime, and checks what went in.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, Platform } from 'electron-builder';

const MOST_MEGABYTES = 200;

const NEEDED = [
  'out/main/index.js',
  'out/preload/index.cjs',
  'out/renderer/index.html',
  'resources/icons/tray.png',
  'resources/icons/icon.png',
  'LICENSE',
];
const UNWANTED =
  /^(src|tests|docs|node_modules\/(node-linux-\w+|electron|typescript|vite|react|better-sqlite3\/deps|parquet-wasm\/esm))\//;

const work = mkdtempSync(join(tmpdir(), 'tarn-desktop-'));

async function pack() {
  const electronDist = join(work, 'runtime');
  mkdirSync(join(electronDist, 'resources'), { recursive: true });
  writeFileSync(join(electronDist, 'electron'), '');
  const output = join(work, 'dist');
  await build({
    targets: Platform.LINUX.createTarget('dir'),
    publish: 'never',
    config: { electronDist, directories: { output } },
  });
  return join(
    output,
    readdirSync(output).find((name) => name.endsWith('unpacked')),
    'resources/app',
  );
}

try {
  const app = await pack();
  const files = readdirSync(app, { recursive: true }).filter((name) => statSync(join(app, name)).isFile());
  assert.deepEqual(
    NEEDED.filter((name) => !files.includes(name)),
    [],
  );
  assert.deepEqual(
    files.filter((name) => UNWANTED.test(name)),
    [],
  );
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  assert.deepEqual(
    Object.keys(dependencies).filter((name) => !existsSync(join(app, 'node_modules', name))),
    [],
  );
  const megabytes = Math.round(files.reduce((sum, name) => sum + statSync(join(app, name)).size, 0) / 1e6);
  assert.ok(megabytes <= MOST_MEGABYTES, `The app has grown to ${megabytes} MB.`);

  // The packed service, worker and native modules must work with nothing else in reach.
  const tarn = (...args) =>
    execFileSync(process.execPath, [join(app, 'out/main/cli.js'), ...args, '--lake', join(work, 'lake')], {
      encoding: 'utf8',
    });
  tarn('init', '--template', 'sample');
  assert.ok(JSON.parse(tarn('run', '--json')).rows_out > 0);
  console.log(
    `The desktop app packs ${files.length} files, ${megabytes} MB without Electron, and its engine runs.`,
  );
} finally {
  rmSync(work, { recursive: true, force: true });
}
