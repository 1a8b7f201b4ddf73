import type { LookupAnswer, PreviewColumn } from '../../../shared/api/editor.ts';
import { lookup as lookupSchema } from '../../../shared/config/lookup.ts';
import type { ExprNode } from '../../../shared/config/node.ts';
import { configError, Findings, unknownName } from '../compile/config-problem.ts';
import { type Column, type DataType, isFloat, isInteger } from '../compile/data-type.ts';
import { lookupsById, ruleFinder } from '../compile/mapping/lookup.ts';
import { lowerNode } from '../compile/mapping/nodes.ts';
import { sourceColumns } from '../compile/source-columns.ts';
import { withFileRows } from '../lake/lookup-files.ts';
import { readDraft } from '../validate/salvage.ts';

const DEFAULT_SCALE = 4;
const LARGEST_SCALE = 18;

/** What a table would declare to hold this type; nothing for a type that it cannot declare. */
function declarationOf(type: DataType): Omit<PreviewColumn, 'name'> {
  if (isInteger(type)) return { type: 'int64' };
  if (isFloat(type)) return { type: 'float64' };
  switch (type.kind) {
    case 'decimal':
      return {
        type: 'decimal',
        scale: type.scale === DEFAULT_SCALE ? undefined : Math.min(type.scale, LARGEST_SCALE),
      };
    case 'string':
    case 'bool':
    case 'date':
    case 'timestamp':
      return { type: type.kind };
    default:
      return {};
  }
}

export const describeColumns = (columns: readonly Column[]): PreviewColumn[] =>
  columns.map(({ name, type }) => ({ name, ...declarationOf(type) }));

/** A source of a draft, whatever is wrong in the rest of it. */
export function draftSource(text: string, id: string) {
  const config = readDraft(text, new Findings())?.config;
  const source = config?.source_containers.find((each) => each.id === id);
  if (!config || !source) throw unknownName('source', id, []);
  return { config, columns: sourceColumns(source) };
}

export function formulaTypes({
  text,
  source,
  formulas,
}: {
  text: string;
  source: string;
  formulas: ExprNode[];
}) {
  const { config, columns } = draftSource(text, source);
  const lookups = new Map(lookupsById(config.lookup_mappings));
  return formulas.map((formula) => {
    const findings = new Findings();
    const { value } = lowerNode(formula, '', { columns, lookups, files: [], sites: [], findings });
    const declaration = declarationOf(value.type);
    return findings.problems.length === 0 && declaration.type ? declaration : null;
  });
}

interface Trial {
  lake: string;
  slug: string;
  lookup?: unknown;
  value: string;
}

export function tryLookup({ lake, slug, lookup: given, value }: Trial): LookupAnswer {
  const lookup = lookupSchema.safeParse(given).data;
  if (!lookup) throw configError('shape', 'Mend the problems of this lookup first.');
  const rule = ruleFinder(withFileRows(lake, slug, [lookup])[0]!)(value);
  if (!rule) return { output: lookup.catch_all?.output ?? null };
  return { output: rule.row.output, rule: { lookup: rule.lookupId, row: rule.index } };
}
