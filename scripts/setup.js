// Runs before `npm start` and `npm test`, possibly on a fresh clone and an old Node: built-in modules only.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { bundledNode, NODE_NEEDED, nodeIsTooOld } from '../bin/relaunch.js';

const packagesIn = (lockfile) =>
  existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};

function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) =>
      path === '' || installed[path]?.version === version || (optional && !installed[path]),
  );
}

const hasNode = () => !nodeIsTooOld || bundledNode() !== undefined;

if (!isInstalled() || !hasNode()) {
  console.log('Installing the packages that Tarn needs…');
  const install =
    'npm ci --ignore-scripts --include=dev --include=optional --no-audit --no-fund --loglevel=error';
  if (spawnSync(install, { shell: true, stdio: 'inherit' }).status !== 0) process.exit(1);
}

if (!hasNode()) {
  console.error(
    `Tarn needs Node ${NODE_NEEDED} or later, and npm has none for this platform. Install one and try again.`,
  );
  process.exit(1);
}
