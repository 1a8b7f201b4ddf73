import {
  arrayOf,
  BINARY,
  BOOL,
  type DataType,
  DATE,
  FLOAT64,
  INT32,
  INT64,
  isInteger,
  isNumeric,
  isTemporal,
  NULL,
  STRING,
  TIMESTAMP,
} from '../data-type.ts';
import { call, type Expr, literal } from '../expr.ts';
import { sharing } from './binding.ts';
import { sparkCast } from './cast.ts';
import type { Mode } from './guards.ts';
import { refuse } from './refusal.ts';
import { sparkTypeName } from './type-names.ts';

/** A lambda as it was written, compiled when its parameters are known. */
export interface Lambda {
  arity: number;
  apply(...parameters: Expr[]): Expr;
}

export interface SparkFunction {
  /** The kinds of its parameters, as in `string int int?`; `?` marks one that may be left out, `*` any number. */
  signature: string;
  build(args: Expr[], context: { lambdas: Lambda[]; now: Date }): Expr;
}

/** Keyed by a function's names, with commas between them. */
export type FunctionTable = Record<string, SparkFunction>;

const isAtomic = ({ kind }: DataType) => !['array', 'map', 'struct', 'interval'].includes(kind);
const isUntyped = ({ kind }: DataType) => kind === 'string' || kind === 'null';

const castingTo =
  (to: DataType, from: (type: DataType) => boolean = () => false) =>
  (type: DataType) =>
    type.kind === to.kind || isUntyped(type) || from(type) ? to : undefined;

/** For each kind of parameter, the type that an argument is cast to; undefined if it cannot be. */
const PARAMETERS: Record<string, (type: DataType) => DataType | undefined> = {
  any: (type) => type,
  string: castingTo(STRING, isAtomic),
  binary: castingTo(BINARY),
  boolean: castingTo(BOOL),
  condition: (type) => (type.kind === 'bool' || type.kind === 'null' ? BOOL : undefined),
  int: castingTo(INT32, isNumeric),
  bigint: castingTo(INT64, isNumeric),
  double: castingTo(FLOAT64, isNumeric),
  date: castingTo(DATE, isTemporal),
  timestamp: castingTo(TIMESTAMP, isTemporal),
  number: (type) => (isNumeric(type) ? type : castingTo(FLOAT64)(type)),
  integer: (type) => (isInteger(type) ? type : castingTo(INT32)(type)),
  array: (type) => (type.kind === 'array' ? type : type.kind === 'null' ? arrayOf(NULL) : undefined),
  map: (type) => (type.kind === 'map' ? type : undefined),
};

export const parametersOf = (signature: string) => signature.split(' ').filter(Boolean);

export function castArgument(value: Expr, kind: string, place = 'The argument'): Expr {
  const type =
    PARAMETERS[kind]!(value.type) ??
    refuse(
      `${place} must be of type ${kind === 'condition' ? 'boolean' : kind}, not ${sparkTypeName(value.type)}.`,
    );
  return sparkCast(value, type);
}

/** Checks the arguments against a signature, and casts them as Spark does without being asked. */
export function castArguments(name: string, signature: string, args: readonly Expr[]): Expr[] {
  const parameters = parametersOf(signature).filter((parameter) => !parameter.startsWith('lambda'));
  const least = parameters.filter((parameter) => !/[?*]$/.test(parameter)).length;
  const most = signature.endsWith('*') ? Infinity : parameters.length;
  if (args.length < least || args.length > most) {
    const range = most === Infinity ? `at least ${least}` : [...new Set([least, most])].join(' to ');
    refuse(`${name}() takes ${range} argument${range.endsWith('1') ? '' : 's'}, not ${args.length}.`);
  }
  return args.map((arg, index) => {
    const kind = (parameters[index] ?? parameters.at(-1)!).replace(/[?*]$/, '');
    return castArgument(arg, kind, `Argument ${index + 1} of "${name}"`);
  });
}

/** A function that evaluates all of its arguments, and may spell them any number of times. */
export const fn = (signature: string, build: (...args: Expr[]) => Expr): SparkFunction => ({
  signature,
  build: (args) => sharing(args, build),
});

/** A function that spells each argument once, or sees to that itself, and may leave some unevaluated. */
export const lazy = (signature: string, build: (...args: Expr[]) => Expr): SparkFunction => ({
  signature,
  build: (args) => build(...args),
});

/** A function that is one SQL template. */
export const sql = (signature: string, type: DataType, template: string) =>
  fn(signature, (...args) => call(type, template, ...args));

/** A function, and its `try_` form that gives null in place of an error. */
export const withTry = (
  name: string,
  signature: string,
  build: (mode: Mode, ...args: Expr[]) => Expr,
): FunctionTable => ({
  [name]: fn(signature, (...args) => build('ansi', ...args)),
  [`try_${name}`]: fn(signature, (...args) => build('try', ...args)),
});

export const int = (value: number) => literal(INT32, value);

/** The value of an argument if it is a literal, and not null. */
export const literalValue = (value: Expr) =>
  value.kind === 'literal' ? (value.value ?? undefined) : undefined;

export const constant = (value: Expr, what: string) =>
  literalValue(value) ?? refuse(`The ${what} must be a constant that is not null.`);
