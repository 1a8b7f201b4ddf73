import { columnType } from '../../../../shared/config/column.ts';
import type { BINARY_KINDS, ExprNode } from '../../../../shared/config/node.ts';

type BinaryKind = (typeof BINARY_KINDS)[number];

/** Higher binds tighter. */
export const PRECEDENCE = { or: 1, and: 2, not: 3, comparison: 4, sum: 5, product: 6, operand: 7 } as const;

/** The first spelling is the one that is printed. */
export const OPERATORS: Record<BinaryKind, { spellings: [string, ...string[]]; precedence: number }> = {
  or: { spellings: ['or'], precedence: PRECEDENCE.or },
  and: { spellings: ['and'], precedence: PRECEDENCE.and },
  eq: { spellings: ['=', '=='], precedence: PRECEDENCE.comparison },
  ne: { spellings: ['!=', '<>'], precedence: PRECEDENCE.comparison },
  gt: { spellings: ['>'], precedence: PRECEDENCE.comparison },
  lt: { spellings: ['<'], precedence: PRECEDENCE.comparison },
  ge: { spellings: ['>='], precedence: PRECEDENCE.comparison },
  le: { spellings: ['<='], precedence: PRECEDENCE.comparison },
  add: { spellings: ['+'], precedence: PRECEDENCE.sum },
  sub: { spellings: ['-'], precedence: PRECEDENCE.sum },
  mul: { spellings: ['*'], precedence: PRECEDENCE.product },
  div: { spellings: ['/'], precedence: PRECEDENCE.product },
};

export const KEYWORDS = ['and', 'or', 'not', 'true', 'false', 'null'];

/** One argument of a function, and the key of the node that holds it. */
export interface Parameter {
  key: string;
  /** `formulas` takes all the remaining arguments; a list of words takes one of them, in quotes. */
  takes: 'formula' | 'formulas' | 'text' | 'integer' | 'integer or null' | readonly string[];
  optional?: true;
}

export interface FormulaFunction {
  name: string;
  kind: ExprNode['kind'];
  parameters: Parameter[];
  example: string;
  help: string;
}

const formula = (key: string): Parameter => ({ key, takes: 'formula' });
const text = (key: string): Parameter => ({ key, takes: 'text' });
const input = formula('input');
const args: Parameter = { key: 'args', takes: 'formulas' };

const define = (kind: ExprNode['kind'], parameters: Parameter[], example: string, help: string) => ({
  name: example.slice(0, example.indexOf('(')),
  kind,
  parameters,
  example,
  help,
});

/** A node is printed with the first function of its kind whose required arguments it has. */
export const FUNCTIONS: FormulaFunction[] = [
  define('upper', [input], 'upper(text)', 'The text in capitals.'),
  define('lower', [input], 'lower(text)', 'The text in small letters.'),
  define('trim', [input], 'trim(text)', 'The text without white space around it.'),
  define('year', [input], 'year(date)', 'The year of a date.'),
  define('month', [input], 'month(date)', 'The month of a date, from 1 to 12.'),
  define('day', [input], 'day(date)', 'The day of the month, from 1 to 31.'),
  define(
    'concat',
    [text('sep'), args],
    'concat_ws(" ", a, b)',
    'Joins text with a separator, without nulls.',
  ),
  define('concat', [args], 'concat(a, b)', 'Joins text, leaving out nulls.'),
  define(
    'substring',
    [input, { key: 'start', takes: 'integer' }, { key: 'length', takes: 'integer or null', optional: true }],
    'substring(text, 0, 3)',
    'Part of a text, by start and length. The start counts from 0, or from the end when negative.',
  ),
  define(
    'contains',
    [input, formula('pattern')],
    'contains(text, "part")',
    'Whether the text holds the part.',
  ),
  define(
    'if',
    ['cond', 'then', 'else'].map(formula),
    'if(condition, then, otherwise)',
    'Chooses between two values. A null condition takes the second.',
  ),
  define('coalesce', [args], 'coalesce(a, b)', 'The first value that is not null.'),
  define('parse_date', [input, text('format')], 'parse_date(text, "%d/%m/%Y")', 'Reads a date.'),
  define(
    'from_unix',
    [input, { key: 'unit', takes: ['s', 'ms'], optional: true }],
    'from_unix(number, "s")',
    'The time that many seconds ("s") or milliseconds ("ms") after 1970, in UTC.',
  ),
  define(
    'cast',
    [input, { key: 'to', takes: columnType.options }, { key: 'scale', takes: 'integer', optional: true }],
    'cast(value, "decimal", 2)',
    'Converts to another type. Only a decimal takes the number of digits after the point.',
  ),
  define('lookup_ref', [input, text('lookup_id')], 'lookup(text, "categories")', 'Applies a lookup.'),
  define(
    'occurrence',
    [args],
    'occurrence(a, b)',
    "1 for a file's first row with these values, 2 for the next.",
  ),
  define('source_file', [], 'source_file()', 'The file that the row came from.'),
  define('source_line', [], 'source_line()', 'The line that the row came from.'),
  define('sql', [text('expression')], 'sql("round(amount, 2)")', 'A Spark SQL expression.'),
  define('col', [text('name')], 'col("name")', 'A column whose name holds a line break.'),
];
