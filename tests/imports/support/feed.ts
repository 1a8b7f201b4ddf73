import { makeLake } from '../../support/lake.ts';
import { serve } from './web.ts';

export const row = (id: unknown, v: unknown) => ({ id, v });

/** A lake whose import `i` fetches a web server's reply into the table `t`. */
export async function feedLake(keys: object = {}, type = 'json') {
  const site = await serve(() => []);
  const importOf = (own: object) => ({
    id: 'i',
    targetStore: 't',
    connector: { type, config: { url: site.url } },
    ...own,
  });
  const lake = makeLake({ version: 1, imports: [importOf(keys)] });
  return {
    ...lake,
    site,
    importOf,
    change: (own: object) => lake.configure({ version: 1, imports: [importOf(own)] }),
    /** Has the server give `reply`, and runs. */
    fetch(reply: unknown) {
      site.answer = () => reply;
      return lake.run({ fetch: 'all' });
    },
    rows: (columns = '*') => lake.query(`SELECT ${columns} FROM t`),
    column: async (name: string) =>
      (await lake.query(`SELECT ${name} AS value FROM t`)).map(({ value }) => value),
  };
}
