import { existsSync } from 'node:fs';
import type { RowOrigin } from '../../../shared/api/viewer.ts';
import type { Duck } from '../../engine/duck.ts';
import { resolveInside } from '../../engine/lake/paths.ts';
import { locateRow } from '../../engine/query/file-rowset.ts';
import { readLines } from '../../engine/read/raw-lines.ts';
import type { Manifest } from '../../engine/write/manifest.ts';
import { rowOrigin } from '../../engine/write/origins.ts';

const NOT_TEXT = /\.(?:xlsx|parquet)$/i;

export async function findOrigin(
  db: Duck,
  lake: string,
  manifest: Manifest,
  place: number,
): Promise<RowOrigin | null> {
  const found = locateRow(manifest.parts, place);
  const origin = found && (await rowOrigin(db, lake, manifest, manifest.parts[found.index]!, found.row));
  return origin ? { ...origin, text: await rawText(lake, origin) } : null;
}

async function rawText(lake: string, { file, line }: Omit<RowOrigin, 'text'>): Promise<string | null> {
  if (NOT_TEXT.test(file) || !existsSync(resolveInside(lake, file))) return null;
  const [text = null] = await readLines(lake, file, line, 1);
  return text;
}
