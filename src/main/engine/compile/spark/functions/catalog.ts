import type { FunctionTable } from '../signature.ts';
import { CONDITIONALS, CONVERSIONS } from './conditionals.ts';
import { OPERATORS } from './operators.ts';

/** Every function but those over a window, under the headings of the manual. */
export const FAMILIES: Record<string, FunctionTable> = {
  Operators: OPERATORS,
  Conditions: CONDITIONALS,
  Conversions: CONVERSIONS,
};

export function byName<T>(...tables: Record<string, T>[]): Map<string, T> {
  const rows = tables.flatMap((table) => Object.entries(table));
  return new Map(rows.flatMap(([names, row]) => names.split(', ').map((name) => [name, row] as const)));
}

export const FUNCTIONS = byName(...Object.values(FAMILIES));
