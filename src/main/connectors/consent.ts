import { existsSync, rmSync } from 'node:fs';
import { writeJson } from '../engine/lake/json-file.ts';
import { recordsPath } from '../engine/lake/paths.ts';

/* A pipeline that someone else wrote connects nowhere until the user has seen its hosts. */

const markerPath = (lake: string, slug: string) => recordsPath(lake, 'unaccepted', `${slug}.json`);

/** Call this before the pipeline's config is written, so that no schedule can fire in between. */
export const holdConnections = (lake: string, slug: string) =>
  writeJson(markerPath(lake, slug), { since: new Date().toISOString() });

export const acceptConnections = (lake: string, slug: string) =>
  rmSync(markerPath(lake, slug), { force: true });

export const connectionsHeld = (lake: string, slug: string) => existsSync(markerPath(lake, slug));
