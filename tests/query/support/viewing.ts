import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { prepareLake } from '../../../src/main/service/lake/lake-folder.ts';
import { Service } from '../../../src/main/service/service.ts';
import { gridRows } from '../../../src/renderer/features/viewer/grid/rows.ts';
import { temporaryFolder } from '../../support/folder.ts';

/** A service on a lake, an empty one unless given, for the length of a test. */
export function startService(lake = join(temporaryFolder(), 'lake')) {
  prepareLake(lake);
  const service = new Service(lake);
  onTestFinished(() => service.close());
  return service;
}

/** The calls that a grid makes about one source. */
export function viewing(service: Service, source) {
  return {
    source,
    page: async (view = {}, from = 0, count = 200) => {
      const page = await service.call('viewer.rows', { source, view, from, count });
      return {
        ...page,
        names: page.columns.map(({ name }) => name),
        cells: gridRows(page).map(({ cells }) => cells),
      };
    },
    totals: (view = {}) => service.call('viewer.totals', { source, view }),
    profile: (column: string, view = {}) => service.call('viewer.profile', { source, view, column }),
    async export(format, columns: string[], view = {}) {
      const { id, name } = await service.call('viewer.export', { source, view, columns, format });
      const kept = join(temporaryFolder(), name);
      await service.context.downloads.take(id, ({ path }) => copyFile(path, kept));
      return kept;
    },
  };
}

export const viewQuery = (sql: string, service = startService()) =>
  viewing(service, { kind: 'query', sql, run: '1' });

export const viewFile = async (path: string, service = startService()) =>
  viewing(service, { kind: 'file', ...(await service.call('viewer.open', { path })) });
