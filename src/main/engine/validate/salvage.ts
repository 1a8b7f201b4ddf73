import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { Findings } from '../compile/config-problem.ts';
import { checkShape, parseJson, type ShapeProblem } from './parse-config.ts';

type Tree = Record<PropertyKey, unknown>;

export type Section = {
  [Key in keyof PipelineConfig]-?: PipelineConfig[Key] extends unknown[] ? Key : never;
}[keyof PipelineConfig];

/** As much of a config as has the right shape, so that its meaning can be checked in the same pass. */
export interface Draft {
  config: PipelineConfig;
  /** The JSON Pointer of a section's item in the text. */
  pathOf: (section: Section, item: object) => string;
  /** The names that the items left out would have given, which are no mistake to refer to. */
  leftOut: ReadonlySet<string>;
}

const NAMING_KEYS = ['id', 'dataset_id', 'conformed_table', 'targetStore', 'type'];
const isTree = (value: unknown): value is Tree => typeof value === 'object' && value !== null;

function draft(config: PipelineConfig, indexes: Record<string, number[]>, leftOut: Set<string>): Draft {
  const pathOf = (section: Section, item: object) => {
    const index = (config[section] as object[]).indexOf(item);
    return `/${section}/${indexes[section]?.[index] ?? index}`;
  };
  return { config, pathOf, leftOut };
}

/** Reads a config's text, noting what is wrong with its syntax and shape. */
export function readDraft(text: string, findings: Findings): Draft | undefined {
  const value = findings.attempt('', () => parseJson(text, findings));
  if (value === undefined) return undefined;
  const { config, wrong } = checkShape(value);
  findings.problems.push(...wrong.map(({ problem }) => problem));
  return config ? draft(config, {}, new Set()) : salvage(value, wrong);
}

/** Removes unknown keys, puts null in place of a wrong expression, and leaves out the items that are still wrong. */
function salvage(value: unknown, wrong: ShapeProblem[]): Draft | undefined {
  if (!isTree(value) || Array.isArray(value)) return undefined;
  const broken = new Set<unknown>();
  for (const { problem, path } of wrong) {
    const expression =
      path[0] === 'mappings' ? path.findIndex((key) => key === 'expr' || key === 'where') : -1;
    const removable =
      problem.code === 'config-unknown-key' || path.length === 1 || typeof path[1] !== 'number';
    if (expression !== -1)
      set(value, path.slice(0, expression + 1), path[expression] === 'expr' ? { kind: 'null' } : null);
    else if (removable)
      set(value, problem.code === 'config-unknown-key' ? path : path.slice(0, 1), undefined);
    else broken.add((value[path[0]!] as Tree)[path[1]!]);
  }

  const indexes: Record<string, number[]> = {};
  for (const [section, items] of Object.entries(value)) {
    if (!Array.isArray(items)) continue;
    indexes[section] = [...items.keys()].filter((index) => !broken.has(items[index]));
    value[section] = items.filter((item) => !broken.has(item));
  }
  const { config } = checkShape({ ...value, version: 1 });
  const names = [...broken].filter(isTree).flatMap((item) => NAMING_KEYS.map((key) => item[key]));
  return config && draft(config, indexes, new Set(names.filter((name) => typeof name === 'string')));
}

function set(root: Tree, path: PropertyKey[], value: unknown): void {
  const parent = path
    .slice(0, -1)
    .reduce<unknown>((node, key) => (isTree(node) ? node[key] : undefined), root);
  if (!isTree(parent)) return;
  if (value === undefined) delete parent[path.at(-1)!];
  else parent[path.at(-1)!] = value;
}
