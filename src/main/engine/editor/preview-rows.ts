import { tmpdir } from 'node:os';
import {
  type Preview,
  PREVIEW_ROWS,
  type PreviewColumn,
  type PreviewTarget,
} from '../../../shared/api/editor.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { valueAt, withValueAt } from '../../../shared/json/value.ts';
import { Duck } from '../duck.ts';
import { pageOf } from '../query/page.ts';
import { type PreviewRequest, withPreview } from '../run/preview.ts';
import type { Observer } from '../run/run-context.ts';
import { previewEngine } from '../run/session.ts';
import { describeColumns, draftSource } from './draft-types.ts';

interface DraftRequest {
  lake: string;
  slug: string;
  text: string;
  target: PreviewTarget;
}

const STEP_LISTS = {
  promotion: { section: '/promotions', id: '/dataset_id', steps: 'steps' },
  import: { section: '/imports', id: '/id', steps: 'transforms' },
};

/** A later step that is half filled in would otherwise make its whole node invalid. */
function withoutLaterSteps(text: string, { kind, id, steps: count }: PreviewTarget): string {
  if (count === undefined || (kind !== 'promotion' && kind !== 'import')) return text;
  const list = STEP_LISTS[kind];
  try {
    const config = readJsonc(text);
    const index = (valueAt(config, list.section) as unknown[]).findIndex(
      (node) => valueAt(node, list.id) === id,
    );
    const pointer = `${list.section}/${index}/${list.steps}`;
    return JSON.stringify(
      withValueAt(config, pointer, (valueAt(config, pointer) as unknown[]).slice(0, count)),
    );
  } catch {
    // The text has no such list, and the preview says what is wrong with it.
    return text;
  }
}

const requestOf = ({ text, target, ...place }: DraftRequest): PreviewRequest => ({
  ...place,
  text: withoutLaterSteps(text, target),
  target: { kind: target.kind, id: target.id, step: target.steps },
});

export function previewRows(request: DraftRequest, observer: Observer): Promise<Preview> {
  return withPreview(requestOf(request), observer, async ({ db, sql, problems }) => {
    const { table, rows } = await db.keep(`${sql} LIMIT ${PREVIEW_ROWS}`);
    return { page: await pageOf(db, `FROM ${table}`, tmpdir()), rows, problems };
  });
}

export async function previewColumns(request: DraftRequest, observer: Observer): Promise<PreviewColumn[]> {
  const { text, target } = request;
  const declared = target.kind === 'source' ? draftSource(text, target.id).columns : [];
  if (declared.length > 0) return describeColumns(declared);
  return withPreview(requestOf(request), observer, async ({ columns }) => describeColumns(columns));
}

/** Opens the database that previews share, and makes one page, since the first of each is slow. */
export async function warmPreviews(_: undefined, { signal }: Observer): Promise<void> {
  const db = new Duck(await previewEngine(), signal);
  await pageOf(db, 'SELECT 1', tmpdir()).finally(() => db.close());
}
