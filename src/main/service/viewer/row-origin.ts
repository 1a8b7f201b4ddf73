import type { RowOrigin } from '../../../shared/api/viewer.ts';
import type { Duck } from '../../engine/duck.ts';
import { locateRow } from '../../engine/query/file-rowset.ts';
import type { Manifest } from '../../engine/write/manifest.ts';
import { rowOrigin } from '../../engine/write/origins.ts';

export async function findOrigin(
  db: Duck,
  lake: string,
  manifest: Manifest,
  place: number,
): Promise<RowOrigin | null> {
  const found = locateRow(manifest.parts, place);
  const origin = found && (await rowOrigin(db, lake, manifest, manifest.parts[found.index]!, found.row));
  return origin ? { ...origin, text: null } : null;
}
