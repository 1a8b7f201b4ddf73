import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { queryRows } from './query.ts';
import type { Observer, RunRequest } from '../../src/main/engine/run/run-context.ts';
import { runPipeline } from '../../src/main/engine/run/run-pipeline.ts';
import { temporaryFolder } from './folder.ts';

/** A real lake in a temporary folder, run by the engine in this process. Its pipeline is `p` unless named. */
export function makeLake(config?: object, files: Record<string, string | Uint8Array> = {}) {
  const path = temporaryFolder();
  const lake = {
    path,
    /** The log of the last run. */
    log: [] as string[],

    /** The file is dated a minute back, so that no run waits for it to be still. */
    write(name: string, content: string | Uint8Array) {
      const file = join(path, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      const past = new Date(Date.now() - 60_000);
      utimesSync(file, past, past);
    },
    remove: (name: string) => rmSync(join(path, name), { recursive: true }),
    configure: (value: object, slug = 'p') =>
      lake.write(`pipelines/${slug}/pipeline.json`, JSON.stringify(value, null, 2)),

    run(options: Partial<RunRequest> & Partial<Observer> = {}) {
      lake.log = [];
      const { signal = new AbortController().signal, progress = () => {}, ...request } = options;
      return runPipeline(
        { lake: path, slug: 'p', runId: randomUUID(), trigger: 'manual', ...request },
        { signal, log: (_, message) => lake.log.push(message), progress },
      );
    },
    query: async (sql: string) =>
      (await queryRows(path, { sql }, new AbortController().signal, 1_000_000)).rows,

    /** Every file under a folder with a mark that changes when it is written. */
    stamps(folder = 'warehouse') {
      const root = join(path, folder);
      const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: 'utf8' }).sort() : [];
      const entries = names.map(
        (name) => [name.replaceAll('\\', '/'), statSync(join(root, name), { bigint: true })] as const,
      );
      return Object.fromEntries(
        entries
          .filter(([, stats]) => stats.isFile())
          .map(([name, stats]) => [name, `${stats.ino}:${stats.mtimeNs}`]),
      );
    },
  };
  if (config) lake.configure(config);
  for (const [name, content] of Object.entries(files)) lake.write(name, content);
  return lake;
}

export type TestLake = ReturnType<typeof makeLake>;
