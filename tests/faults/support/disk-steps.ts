import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const exists = (path: string) => fs.existsSync(path);

/** The calls of `node:fs` with which Tarn changes a lake, each with whether it would change anything. */
const CHANGES = {
  mkdirSync: (path: string) => !exists(path),
  writeFileSync: () => true,
  linkSync: () => true,
  copyFileSync: () => true,
  renameSync: () => true,
  rmSync: exists,
  rmdirSync: exists,
};

const COMMITTED = /[\\/](warehouse|records|staging|origins|versions)([\\/]|$)/;

export type BeforeStep = (call: string, paths: string[]) => void;

/** Calls `before` ahead of each change to a lake's tables, records and versions. Gives the function that ends it. */
export function watchSteps(before: BeforeStep): () => void {
  const originals = Object.fromEntries(Object.keys(CHANGES).map((name) => [name, fs[name]]));
  let isInside = false;
  for (const [name, changes] of Object.entries(CHANGES)) {
    fs[name] = (...args) => {
      if (isInside) return originals[name](...args);
      const paths = args.slice(0, /link|copy|rename/.test(name) ? 2 : 1).map(String);
      isInside = true;
      try {
        if (COMMITTED.test(paths[0]) && changes(paths[0])) before(name, paths);
        return originals[name](...args);
      } finally {
        isInside = false;
      }
    };
  }
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs, originals);
    syncBuiltinESMExports();
  };
}

export const systemError = (code: string) => Object.assign(new Error(`${code}: refused`), { code });
