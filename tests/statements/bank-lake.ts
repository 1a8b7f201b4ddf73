import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { Service } from '../../src/main/service/service.ts';
import { makeLake } from '../support/lake.ts';

export const FOLDER = 'pipelines/spending/transactions';
export const CONFIG = 'pipelines/spending/pipeline.json';

/** An export from rows such as `2026-01-05,Rent,-900.00`. */
export const csv = (...rows: string[]) => ['Date,Description,Amount', ...rows, ''].join('\n');
export const withBalances = (...rows: string[]) =>
  ['Date,Description,Amount,Balance', ...rows, ''].join('\n');

/** A lake with the Spending template. File names are under its watched folder. */
export function bankLake() {
  const lake = makeLake();
  lake.write(CONFIG, readFileSync(packagePath('resources/templates/spending', CONFIG)));
  lake.write(`${FOLDER}/.keep`, '');
  const config = () => JSON.parse(readFileSync(join(lake.path, CONFIG), 'utf8'));
  const slug = 'spending';
  const source = config().source_containers[0].id;
  let service: Service | undefined;

  const bank = {
    ...lake,
    config,
    run: (options = {}) => lake.run({ slug, ...options }),
    put: (name: string, content: string | Uint8Array) => lake.write(`${FOLDER}/${name}`, content),
    drop(name: string, content: string | Uint8Array) {
      bank.put(name, content);
      return bank.run();
    },
    discard: (name: string) => lake.remove(`${FOLDER}/${name}`),
    move(from: string, to: string) {
      bank.put(to, '');
      renameSync(join(lake.path, FOLDER, from), join(lake.path, FOLDER, to));
    },
    setOnSource(values: object) {
      const changed = config();
      Object.assign(changed.source_containers[0], values);
      lake.configure(changed, slug);
    },

    rows: (): Promise<{ id: string; date: string; description: string; amount: string; account: string }[]> =>
      lake.query(
        `SELECT id, date::VARCHAR AS date, description, amount::DECIMAL(18, 2)::VARCHAR AS amount, account
         FROM spending.transactions ORDER BY date, description, amount, account, id`,
      ),
    /** The table's rows as an export would have them. */
    lines: async () =>
      (await bank.rows()).map(({ date, description, amount }) => `${date},${description},${amount}`),
    ids: async () => (await bank.rows()).map(({ id }) => id).sort(),
    accounts: async () => [...new Set((await bank.rows()).map(({ account }) => account))].sort(),

    call(name: string, params = {}) {
      if (!service) {
        service = new Service(lake.path);
        onTestFinished(() => service.close());
      }
      return service.call(name, { slug, source, ...params });
    },
    idOf: async (name: string) =>
      (await bank.call('statements.overview')).statements.find((each) => each.name === name).id,
  };
  return bank;
}
