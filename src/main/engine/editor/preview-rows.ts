import type { PreviewColumn, PreviewTarget } from '../../../shared/api/editor.ts';
import { describeColumns, draftSource } from './draft-types.ts';

export function previewColumns({
  text,
  target,
}: {
  lake: string;
  text: string;
  target: PreviewTarget;
}): PreviewColumn[] {
  return describeColumns(draftSource(text, target.id).columns);
}
