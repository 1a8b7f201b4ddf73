import { applyEdits, modify } from 'jsonc-parser';

export interface JsonEdit {
  path: (string | number)[];
  /** Undefined removes what is at the path. */
  value: unknown;
  /** Inserts before an array's item instead of replacing it. The index -1 always appends. */
  insert?: boolean;
}

/** Applies edits one after another, in the text's own indentation, and leaves the rest as it was typed. */
export function editJson(text: string, edits: readonly JsonEdit[]): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return edits.reduce(
    (current, { path, value, insert }) =>
      applyEdits(current, modify(current, [...path], value, { formattingOptions, isArrayInsertion: insert })),
    text,
  );
}
