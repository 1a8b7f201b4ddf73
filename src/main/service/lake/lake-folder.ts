import { chmodSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { readJson, writeJson } from '../../engine/lake/json-file.ts';
import { OWN_FOLDERS, recordsPath } from '../../engine/lake/paths.ts';
import { explainDiskError } from '../../engine/lake/disk-faults.ts';

/** Raised whenever an older Tarn would misread what `records/` or `warehouse/` holds. */
export const LAKE_FORMAT = 1;

const OWNER_ONLY = 0o700;

const formatPath = (lake: string) => recordsPath(lake, 'lake.json');

/** A folder made by hand is a lake as soon as it has `pipelines/`. */
export const isLake = (lake: string) => existsSync(join(lake, 'pipelines')) || existsSync(formatPath(lake));

/** Refuses a folder that is no lake, or one that a newer Tarn has written. */
export function checkLake(lake: string): void {
  if (!isLake(lake)) {
    throw new ProblemError({
      code: 'no-lake',
      message: `There is no lake at ${lake}.`,
      hint: 'Make one with "tarn init", or name another with --lake.',
    });
  }
  const format = readFormat(lake);
  if (format > LAKE_FORMAT) {
    throw new ProblemError({
      code: 'lake-format',
      message: `A newer Tarn wrote the lake at ${lake}: its format is ${format}, and this version reads ${LAKE_FORMAT}.`,
      hint: 'Update Tarn. Nothing in the lake was changed.',
    });
  }
}

function readFormat(lake: string): number {
  try {
    return readJson<{ format: number }>(formatPath(lake))?.format ?? LAKE_FORMAT;
  } catch (cause) {
    const message = `The format of the lake at ${lake} cannot be read.`;
    const hint = 'Restore this file from a backup, or delete it if no newer Tarn has used the lake.';
    throw new ProblemError({ code: 'lake-format', message, hint, file: 'records/lake.json' }, { cause });
  }
}

/** Makes whatever a lake lacks, for its owner only. A folder that has other things in it keeps its permissions. */
export function prepareLake(lake: string): void {
  if (isLake(lake)) checkLake(lake);
  try {
    mkdirSync(lake, { recursive: true });
    if (readdirSync(lake).length === 0) chmodSync(lake, statSync(lake).mode & OWNER_ONLY);
    for (const folder of ['pipelines', ...OWN_FOLDERS]) {
      mkdirSync(join(lake, folder), { recursive: true, mode: OWNER_ONLY });
    }
    if (!existsSync(formatPath(lake))) writeJson(formatPath(lake), { format: LAKE_FORMAT });
  } catch (error) {
    throw explainDiskError(error, lake);
  }
}
