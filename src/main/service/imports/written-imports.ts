import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import type { Connector } from '../../../shared/config/connector.ts';
import { type Import, importDraft } from '../../../shared/config/import.ts';
import { editJson, type JsonEdit } from '../../../shared/json/edit.ts';
import { isObject, valueAt } from '../../../shared/json/value.ts';
import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { configPath } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';
import { moveLiterals } from '../secrets/move-literals.ts';

/** A config's imports as they are written, whatever else is wrong with it. */
export function writtenImports(text: string): unknown[] {
  const imports = valueAt(parse(text), '/imports');
  return Array.isArray(imports) ? imports : [];
}

/** An import's place in the config's list. */
export function indexOfImport(text: string, id: string): number {
  const ids = writtenImports(text).map((written) => String(valueAt(written, '/id')));
  if (ids.includes(id)) return ids.indexOf(id);
  throw new ProblemError({
    code: 'not-found',
    message: `There is no import "${id}".`,
    hint: suggest(id, ids),
  });
}

/** Those that have the right shape, so that one which holds a literal secret can still be shown and mended. */
export function importsOf({ lake }: ServiceContext, slug: string): Import[] {
  try {
    const written = writtenImports(readFileSync(configPath(lake, slug), 'utf8'));
    return written.flatMap((one) => importDraft.safeParse(one).data ?? []);
  } catch {
    // That pipeline's validation says why it cannot be read, and the others' schedules go on.
    return [];
  }
}

export const allImports = (context: ServiceContext) =>
  listPipelines(context.lake).flatMap((slug) => importsOf(context, slug).map((one) => ({ slug, ...one })));

/** A config's text with its imports' literal secrets moved to the keychain, and the names that they got. */
export async function withoutLiterals(
  slug: string,
  text: string,
): Promise<{ text: string; moved: string[] }> {
  const edits: JsonEdit[] = [];
  const moved: string[] = [];
  for (const [index, written] of writtenImports(text).entries()) {
    // Work in progress is saved too, so the connector need not be whole.
    const connector = valueAt(written, '/connector');
    if (!isObject(connector) || !isObject(connector.config)) continue;
    const id = valueAt(written, '/id');
    const { changes, names } = await moveLiterals(connector as Connector, [
      slug,
      typeof id === 'string' ? id : '',
    ]);
    moved.push(...names);
    for (const [key, value] of Object.entries(changes)) {
      edits.push({ path: ['imports', index, 'connector', 'config', key], value });
    }
  }
  return { text: edits.length > 0 ? editJson(text, edits) : text, moved };
}
