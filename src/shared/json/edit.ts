import { jsonPointer } from '../problem.ts';
import { readJsonc } from './read.ts';
import { rewrite } from './rewrite.ts';
import { valueAt, withValueAt } from './value.ts';

export interface JsonEdit {
  path: (string | number)[];
  /** Undefined removes what is at the path. */
  value: unknown;
  /** Inserts before a list's item instead of replacing it. The index -1 always appends. */
  insert?: boolean;
}

function apply(root: unknown, { path, value, insert }: JsonEdit): unknown {
  const index = path.at(-1);
  if (typeof index !== 'number' || value === undefined) return withValueAt(root, jsonPointer(...path), value);
  const pointer = jsonPointer(...path.slice(0, -1));
  const list = (valueAt(root, pointer) ?? []) as unknown[];
  return withValueAt(root, pointer, list.toSpliced(index < 0 ? list.length : index, insert ? 0 : 1, value));
}

/** Applies edits to valid JSON one after another, and leaves the rest as it was typed. */
export const editJson = (text: string, edits: readonly JsonEdit[]) =>
  rewrite(text, edits.reduce(apply, readJsonc(text)));
