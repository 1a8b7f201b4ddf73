import { readJsonc } from '../../../../shared/json/read.ts';
import type { ExprNode } from '../../../../shared/config/node.ts';
import { pipelineConfig, type PipelineInput } from '../../../../shared/config/pipeline.ts';

type Unfinished<T> = T extends ExprNode
  ? unknown
  : T extends readonly (infer Item)[]
    ? Unfinished<Item>[]
    : T extends object
      ? { [Key in keyof T]?: Unfinished<T[Key]> }
      : T;

/** A config that is being written: any key may be missing, but lists are lists and text is text. */
export type Outline = Unfinished<PipelineInput>;

export type ListKey =
  | 'source_containers'
  | 'imports'
  | 'lookup_mappings'
  | 'mappings'
  | 'promotions'
  | 'analytic_tables';
export type OutlineOf<Key extends ListKey> = NonNullable<Outline[Key]>[number];

const STRUCTURAL = new Set(['object', 'array', 'record', 'string']);

/** Undefined for a text that forms cannot show, and that has to be mended as JSON. */
export function readOutline(text: string): Outline | undefined {
  try {
    const value = readJsonc(text);
    const issues = pipelineConfig.safeParse(value, { reportInput: true }).error?.issues ?? [];
    const misshapen = issues.some(
      (issue) => issue.code === 'invalid_type' && issue.input !== undefined && STRUCTURAL.has(issue.expected),
    );
    return misshapen ? undefined : (value as Outline);
  } catch {
    // It is not JSON, or is nested too deeply to walk; validation says which.
    return undefined;
  }
}
