import type { Taxonomy } from '../../../../shared/config/promotion.ts';
import type { StepOf } from '../../../../shared/config/step.ts';
import { unknownName, within } from '../config-problem.ts';
import { BOOL, type Column, INT64, sqlType, STRING } from '../data-type.ts';
import { call, coalesce, column, type Expr, ORIGIN } from '../expr.ts';
import { aggregate, keep, project, type Relation, scan } from '../plan.ts';
import { quoteText } from '../quote.ts';
import { trimmed } from '../read-text.ts';
import { joinOn, missedKey } from './joins.ts';
import { codeText, columnAt, type Stepping, withColumns, without } from './step-scope.ts';

type Entry = Taxonomy['entries'][number];

const KEY: Column = { name: 'taxonomy key', type: STRING };

const folded = (value: Expr) => call(STRING, 'lower(strip_accents(#0))', trimmed(codeText(value)));

/** The id for each key. A key that several entries have decides nothing, and gives null. */
function idsByKey(entries: Entry[], id: Column, keysOf: (entry: Entry) => (string | number)[]): Relation {
  const pairs = JSON.stringify(
    entries.flatMap((entry) => keysOf(entry).map((key) => [String(key), String(entry.id)])),
  );
  const rows = scan(
    [KEY, id],
    `SELECT pair[1] AS "${KEY.name}", pair[2]::${sqlType(id.type)} AS "${id.name}", 0::BIGINT AS ${ORIGIN.name}
     FROM (SELECT unnest(from_json(${quoteText(pairs)}, '[["VARCHAR"]]')) AS pair)`,
  );
  const only = call(id.type, 'CASE WHEN min(#0) = max(#0) THEN min(#0) END', column(id));
  return aggregate(
    project(rows, [{ name: KEY.name, expr: folded(column(KEY)) }, keep(id)]),
    [KEY],
    [{ name: id.name, expr: only }],
  );
}

export function mapTaxonomy(step: StepOf<'taxonomy_mapping'>, scope: Stepping): Relation {
  const { input, taxonomies, site } = scope;
  const { entries } = within('/taxonomy_type', () => {
    const found = taxonomies.find(({ type }) => type === step.taxonomy_type);
    if (!found)
      throw unknownName(
        'taxonomy',
        step.taxonomy_type,
        taxonomies.map(({ type }) => type),
      );
    return found;
  });
  const label = column(columnAt(input, step.source_column, '/source_column'));
  const sourceId =
    step.source_id_column && column(columnAt(input, step.source_id_column, '/source_id_column'));
  const searches: [Expr, (entry: Entry) => (string | number)[]][] = [
    [label, (entry) => [entry.label, ...(entry.aliases ?? [])]],
  ];
  if (sourceId) searches.unshift([sourceId, (entry) => entry.source_ids ?? []]);

  const type = entries.every(({ id }) => Number.isSafeInteger(id)) ? INT64 : STRING;
  const ids = searches.map((_, index) => ({ name: `taxonomy id ${index}`, type }));
  const joined = searches.reduce((relation, [value, keysOf], index) => {
    const target = idsByKey(entries, ids[index]!, keysOf);
    return joinOn(relation, { target, keys: [folded(value), column(KEY)], picked: [keep(ids[index]!)] }, site)
      .joined;
  }, input);
  const id = coalesce(...(ids.map(column) as [Expr]));
  const watched = scope.watchJoin(joined, missedKey(label, call(BOOL, '#0 IS NOT NULL', id)));
  return without(
    withColumns(watched, [{ name: step.output_column ?? 'taxonomy_id', expr: id }], site),
    ids.map(({ name }) => name),
  );
}
