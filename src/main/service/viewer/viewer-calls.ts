import { copyFile } from 'node:fs/promises';
import { parse } from 'node:path';
import type { Handlers } from '../../../shared/api/method.ts';
import type { queryMethods } from '../../../shared/api/queries.ts';
import type { viewerMethods } from '../../../shared/api/viewer.ts';
import type { RowSource, View } from '../../../shared/view.ts';
import { lakeTables } from '../../engine/query/catalog.ts';
import { exportRows } from '../../engine/query/export/export-rows.ts';
import { locateRow } from '../../engine/query/file-rowset.ts';
import { listStoredFiles, readLayout } from '../../engine/query/inspect.ts';
import { pageOf } from '../../engine/query/page.ts';
import { runQuery } from '../../engine/query/run-query.ts';
import { prepareOrder, readRows, shownColumns } from '../../engine/query/view/paging.ts';
import { readProfile, readTotals } from '../../engine/query/view/summaries.ts';
import type { Resolved, Viewer } from '../../engine/query/view/viewer.ts';
import { listManifests } from '../../engine/write/manifest.ts';
import { rowOrigin } from '../../engine/write/origins.ts';
import type { ServiceContext } from '../context.ts';
import { OpenSources } from './open-sources.ts';
import { deleteQuery, listQueries, saveQuery } from './saved-queries.ts';

const NO_FILES = { dir: '', files: [] };

const stemOf = (source: RowSource) =>
  source.kind === 'table' ? source.table : source.kind === 'file' ? parse(source.name).name : 'query';

export function viewerCalls(context: ServiceContext): Handlers<typeof viewerMethods & typeof queryMethods> {
  const { lake } = context;
  const sources = new OpenSources(lake);
  context.onClose(() => sources.close());

  const withView = <T>(
    { source, view }: { source: RowSource; view: View },
    signal: AbortSignal,
    work: (viewer: Viewer, resolved: Resolved) => Promise<T>,
  ) =>
    sources.use(source, signal, ({ viewer }) => viewer.resolve(view, signal, (shown) => work(viewer, shown)));

  return {
    'viewer.warm': async (_, signal) => {
      const { sandbox } = await runQuery(lake, { sql: 'SELECT 1' }, signal);
      await sandbox.use(signal, (db) => pageOf(db, 'SELECT 1', sandbox.dir)).finally(() => sandbox.close());
    },
    'viewer.open': async ({ path }, signal) => ({ name: await sources.openFile(path, signal) }),
    'viewer.rows': (params, signal) =>
      withView(params, signal, (viewer, view) => readRows(viewer, view, params, signal)),
    'viewer.prepare': (params, signal) =>
      withView(params, signal, (viewer, view) => prepareOrder(viewer, view, signal)),
    'viewer.totals': (params, signal) =>
      withView(params, signal, (viewer, view) => viewer.use(signal, (db) => readTotals(db, view))),
    'viewer.profile': (params, signal) =>
      withView(params, signal, (viewer, view) =>
        viewer.use(signal, (db) => readProfile(db, view, params.column)),
      ),
    'viewer.origin': ({ source, place }, signal) =>
      sources.use(source, signal, async ({ viewer, manifest }) => {
        const found = manifest && locateRow(manifest.parts, place);
        if (!found) return null;
        const part = manifest.parts[found.index]!;
        return (await viewer.use(signal, (db) => rowOrigin(db, lake, manifest, part, found.row))) ?? null;
      }),
    'viewer.files': ({ source }, signal) =>
      sources.use(source, signal, ({ viewer, files = NO_FILES }) =>
        viewer.use(signal, (db) => listStoredFiles(db, files)),
      ),
    'viewer.layout': ({ source, path }, signal) =>
      sources.use(source, signal, ({ viewer, files = NO_FILES }) =>
        viewer.use(signal, (db) => readLayout(db, files, path)),
      ),
    'viewer.export': ({ columns, format, ...params }, signal) =>
      context.downloads.create(`${stemOf(params.source)}.${format}`, (path) =>
        withView(params, signal, ({ source }, view) =>
          exportRows(source.sandbox, shownColumns(view, columns), format, signal, (made) =>
            copyFile(made, path),
          ),
        ),
      ),

    'queries.catalog': async () =>
      [...(await lakeTables(lake, listManifests(lake))), ...sources.opened].map(
        ({ slug, table, columns }) => ({
          slug,
          table,
          columns,
        }),
      ),
    'queries.list': () => listQueries(lake),
    'queries.save': (query) => saveQuery(lake, query),
    'queries.delete': ({ name }) => deleteQuery(lake, name),
  };
}
