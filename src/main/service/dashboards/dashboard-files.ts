import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { dashboardId } from '../../../shared/api/dashboards.ts';
import { type Dashboard, dashboard } from '../../../shared/dashboard.ts';
import { editJson, type JsonEdit } from '../../../shared/json/edit.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { jsonPointer, ProblemError, toProblem } from '../../../shared/problem.ts';
import { isMissing, namesIn } from '../../engine/lake/json-file.ts';
import { lakePath, pipelineDir } from '../../engine/lake/paths.ts';

const folderOf = (lake: string, slug: string) => join(pipelineDir(lake, slug), 'dashboards');
const pathOf = (lake: string, slug: string, id: string) => join(folderOf(lake, slug), `${id}.json`);
const readText = (path: string) => new TextDecoder().decode(readFileSync(path));

export const dashboardIds = (lake: string, slug: string) =>
  namesIn(folderOf(lake, slug))
    .filter((name) => name.endsWith('.json'))
    .map((name) => name.slice(0, -'.json'.length))
    .filter((id) => dashboardId.safeParse(id).success);

export function readDashboard(lake: string, slug: string, id: string): Dashboard {
  const path = pathOf(lake, slug, id);
  try {
    const { data, error } = dashboard.safeParse(readJsonc(readText(path)));
    if (data) return data;
    const faults = error.issues.map((issue) => `${issue.message} (at ${jsonPointer(...issue.path) || '/'})`);
    throw new Error(faults.join('; '));
  } catch (error) {
    if (isMissing(error))
      throw new ProblemError({ code: 'not-found', message: `${slug} has no dashboard "${id}".` });
    throw new ProblemError({
      code: 'dashboard',
      message: `The dashboard cannot be read: ${toProblem(error).message}`,
      file: lakePath(lake, path),
    });
  }
}

/** One that cannot be read goes by its id, and says why when it is opened. */
export const listDashboards = (lake: string, slug: string) =>
  dashboardIds(lake, slug).map((id) => {
    try {
      return { id, name: readDashboard(lake, slug, id).name };
    } catch {
      return { id, name: id };
    }
  });

export function createDashboard(lake: string, slug: string, id: string, name: string): void {
  const path = pathOf(lake, slug, id);
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, `${JSON.stringify({ version: 1, name, panels: [] }, null, 2)}\n`);
}

/** Keeps the rest of the file as it was typed. */
export function editDashboard(lake: string, slug: string, id: string, edit: JsonEdit): void {
  const path = pathOf(lake, slug, id);
  writeFileAtomic.sync(path, editJson(readText(path), [edit]));
}

export const dashboardChanged = () =>
  new ProblemError({ code: 'conflict', message: 'The dashboard has changed since it was shown.' });

export function drillOf({ panels }: Dashboard, panel: number): string {
  const drill = panels[panel]?.drill;
  if (drill === undefined) throw dashboardChanged();
  return drill;
}
