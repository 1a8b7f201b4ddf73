import type { FunctionTable } from '../signature.ts';
import { ARRAYS } from './arrays.ts';
import { CONDITIONALS, CONVERSIONS } from './conditionals.ts';
import { DATE_FORMATS } from './date-formats.ts';
import { DATES } from './dates.ts';
import { ENCODINGS } from './encodings.ts';
import { HASHES } from './hashes.ts';
import { JSON_FUNCTIONS } from './json.ts';
import { LAMBDAS } from './lambdas.ts';
import { MAPS } from './maps.ts';
import { MATHS } from './maths.ts';
import { NUMBER_FORMATS } from './number-formats.ts';
import { OPERATORS } from './operators.ts';
import { PATTERNS } from './patterns.ts';
import { STRINGS } from './strings.ts';
import { VOLATILE } from './volatile.ts';

/** Every function but those over a window, under the headings of the manual. */
export const FAMILIES: Record<string, FunctionTable> = {
  Operators: OPERATORS,
  Conditions: CONDITIONALS,
  Conversions: CONVERSIONS,
  Maths: MATHS,
  Strings: STRINGS,
  Patterns: PATTERNS,
  'Dates and times': DATES,
  'Date patterns': DATE_FORMATS,
  'Number formats': NUMBER_FORMATS,
  Hashes: HASHES,
  'Encodings and URLs': ENCODINGS,
  JSON: JSON_FUNCTIONS,
  Arrays: ARRAYS,
  'Maps and structs': MAPS,
  Lambdas: LAMBDAS,
  'Clock and chance': VOLATILE,
};

export function byName<T>(...tables: Record<string, T>[]): Map<string, T> {
  const rows = tables.flatMap((table) => Object.entries(table));
  return new Map(rows.flatMap(([names, row]) => names.split(', ').map((name) => [name, row] as const)));
}

export const FUNCTIONS = byName(...Object.values(FAMILIES));
