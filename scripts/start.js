// Opens the built app in Electron, or serves it to a browser where that cannot be done.
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { handOver } from '../bin/relaunch.js';
import { electronFile, findElectron, hasDisplay } from './electron-runtime.js';

const DOWNLOAD_TIMEOUT_MS = 5 * 60_000;

/** An Electron that fails sooner than this never showed a window. */
const START_MS = 10_000;

const { values } = parseArgs({ options: { lake: { type: 'string' }, port: { type: 'string' } } });
if (values.lake) process.env.TARN_LAKE = values.lake;

/** Runs the desktop app to its end, or gives the reason why it cannot. */
function runDesktop() {
  if (!hasDisplay) return 'There is no display';
  if (!findElectron()) {
    console.log("Downloading Electron's runtime…");
    spawnSync(process.execPath, [electronFile('install.js')], {
      stdio: 'ignore',
      timeout: DOWNLOAD_TIMEOUT_MS,
    });
  }
  if (!findElectron()) return "Electron's runtime could not be downloaded";
  // Terminals inside Electron editors set this, and it would turn Electron into a plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const started = Date.now();
  const { status, signal } = spawnSync(findElectron(), ['.'], { stdio: 'inherit' });
  if (status !== 0 && signal !== 'SIGINT' && Date.now() - started < START_MS)
    return 'Electron could not start';
  process.exit(status ?? 1);
}

console.error(`${runDesktop()}, so Tarn is served to your browser instead. Open this address:`);
handOver(process.execPath, ['bin/tarn.js', 'serve', '--port', values.port ?? '0']);
