import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const electronFile = (name) =>
  fileURLToPath(new URL(`../node_modules/electron/${name}`, import.meta.url));

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Electron's executable if it has been downloaded. Importing the package to ask would start the download. */
export function findElectron() {
  if (!existsSync(electronFile('path.txt'))) return undefined;
  const executable = electronFile(`dist/${readFileSync(electronFile('path.txt'), 'utf8')}`);
  return existsSync(executable) ? executable : undefined;
}
