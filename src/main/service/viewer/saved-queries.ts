import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { SavedQuery } from '../../../shared/api/queries.ts';
import { ProblemError } from '../../../shared/problem.ts';

const EXTENSION = '.sql';

const queriesDir = (lake: string) => join(lake, 'queries');
const queryPath = (lake: string, name: string) => join(queriesDir(lake), name + EXTENSION);

export async function listQueries(lake: string): Promise<SavedQuery[]> {
  if (!existsSync(queriesDir(lake))) return [];
  const names = (await readdir(queriesDir(lake), { withFileTypes: true }))
    .filter((entry) => entry.isFile() && entry.name.endsWith(EXTENSION) && !entry.name.startsWith('.'))
    .map((entry) => basename(entry.name, EXTENSION))
    .toSorted(new Intl.Collator().compare);
  const read = async (name: string) => new TextDecoder().decode(await readFile(queryPath(lake, name)));
  return Promise.all(names.map(async (name) => ({ name, sql: await read(name) })));
}

export async function saveQuery(lake: string, { name, sql, replace }: SavedQuery & { replace: boolean }) {
  const path = queryPath(lake, name);
  if (!replace && existsSync(path)) {
    throw new ProblemError({
      code: 'conflict',
      message: `A query named "${name}" is saved already.`,
      hint: 'Choose another name.',
    });
  }
  await mkdir(queriesDir(lake), { recursive: true });
  await writeFileAtomic(path, sql);
}

export const deleteQuery = (lake: string, name: string) => rm(queryPath(lake, name), { force: true });
