import writeFileAtomic from 'write-file-atomic';
import type { RuleKey } from '../../../shared/api/spending.ts';
import type { Lookup } from '../../../shared/config/lookup.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { JsonEdit } from '../../../shared/json/edit.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { readRowsFile, rowsFilePath } from '../../engine/lake/lookup-files.ts';

const missing = (what: string) =>
  new ProblemError({
    code: 'spending-config',
    message: `This is kept in ${what}, which the pipeline no longer has.`,
    hint: 'Bring it back from an earlier version of the config, in the editor.',
  });

/** The lookup that holds the user's rules of one kind, and the path of its rows. */
export function ownRules({ lookup_mappings }: PipelineConfig, match: RuleKey['match']) {
  const parent = lookup_mappings.findIndex(({ id }) => id === 'my_rules');
  const children = lookup_mappings[parent]?.children ?? [];
  const child = children.findIndex(({ id }) => id === match);
  if (child < 0) throw missing(`the lookup my_rules.${match}`);
  return { lookup: children[child]!, path: ['lookup_mappings', parent, 'children', child, 'rows'] };
}

/** The edit that sets or removes a rule, and the category that it had. A new rule goes first, so that it wins. */
export function ruleEdit(config: PipelineConfig, { match, pattern }: RuleKey, category: string | null) {
  const { lookup, path } = ownRules(config, match);
  const index = lookup.rows.findIndex(
    ({ input_patterns: [first, ...more] }) =>
      first?.toLowerCase() === pattern.toLowerCase() && more.length === 0,
  );
  const before = lookup.rows[index];
  const value = category === null ? undefined : { input_patterns: [pattern], ...before, output: category };
  const edits: JsonEdit[] =
    before || value ? [{ path: [...path, Math.max(0, index)], value, insert: !before }] : [];
  return { edits, previous: before?.output ?? null };
}

/** Changes what one of the lookups that are keyed by transaction id has for it. Empty text removes the row. */
export function editChoice(
  { lake, slug, lookups }: { lake: string; slug: string; lookups: Lookup[] },
  lookupId: 'overrides' | 'notes' | 'pairings',
  id: string,
  change: (before: string) => string,
): void {
  const file = lookups.find((lookup) => lookup.id === lookupId)?.rows_file;
  if (!file) throw missing(`the rows_file of the lookup ${lookupId}`);
  const rows = new Map(Object.entries(readRowsFile(lake, slug, file)));
  const value = change(rows.get(id) ?? '');
  if (value === (rows.get(id) ?? '')) return;
  if (value === '') rows.delete(id);
  else rows.set(id, value);
  writeFileAtomic.sync(
    rowsFilePath(lake, slug, file),
    `${JSON.stringify(Object.fromEntries(rows), null, 2)}\n`,
  );
}

/** What the sent half says of its partners: `with <id>`, or `not <id> <id> …`. */
export function pairing(before: string, received: string, paired: boolean): string {
  if (paired) return `with ${received}`;
  const refused = before.startsWith('not ') ? before.split(' ').slice(1) : [];
  return ['not', ...new Set([...refused, received])].join(' ');
}
