import { suggest } from '../../../../shared/nearest.ts';
import { arrayOf, type Column, type DataType, decimal, TIMESTAMP_NTZ } from '../data-type.ts';
import { INTERVAL_UNITS, intervalType } from './interval-types.ts';
import { MAX_PRECISION } from './number-types.ts';
import { checkFieldName } from './nested.ts';
import { atPosition, refuseAt } from './refusal.ts';
import { Tokens } from './syntax/tokens.ts';

/** The first name of each is the one that Spark prints. */
const NAMES = {
  null: ['void'],
  string: ['string', 'varchar', 'char', 'character'],
  binary: ['binary'],
  bool: ['boolean'],
  int8: ['tinyint', 'byte'],
  int16: ['smallint', 'short'],
  int32: ['int', 'integer'],
  int64: ['bigint', 'long'],
  float32: ['float', 'real'],
  float64: ['double'],
  date: ['date'],
  timestamp: ['timestamp', 'timestamp_ltz', 'timestamp_ntz'],
  decimal: ['decimal', 'dec', 'numeric'],
  interval: ['interval'],
  array: ['array'],
  map: ['map'],
  struct: ['struct'],
} satisfies Record<DataType['kind'], string[]>;

const KINDS = new Map(
  Object.entries(NAMES).flatMap(([kind, names]) =>
    names.map((name) => [name, kind as DataType['kind']] as const),
  ),
);

export function parseSparkType(text: string): DataType {
  const tokens = new Tokens(text);
  const type = readType(tokens);
  tokens.expectEnd();
  return type;
}

/** A type, or the fields of a struct on their own: `a INT, b STRING`. */
export function parseSchema(text: string): DataType {
  const tokens = new Tokens(text);
  if (tokens.keyword(1) === '<') return parseSparkType(text);
  const fields = readFields(tokens);
  tokens.expectEnd();
  return { kind: 'struct', fields };
}

export function readType(tokens: Tokens): DataType {
  const { at } = tokens.peek();
  const name = tokens.name().toLowerCase();
  const kind =
    KINDS.get(name) ?? refuseAt(at, `The type "${name}" is not supported`, suggest(name, [...KINDS.keys()]));
  if (name === 'timestamp_ntz') return TIMESTAMP_NTZ;
  if (kind === 'decimal') return readDecimal(tokens, at);
  if (kind === 'interval') {
    const unit = () => tokens.takeOneOf(...INTERVAL_UNITS) ?? tokens.unexpected('a unit such as DAY');
    const from = unit();
    return intervalType(from, tokens.take('to') ? unit() : from);
  }
  if (kind === 'array' || kind === 'map' || kind === 'struct') {
    tokens.expect('<');
    const type = tokens.nested(() => readContents(tokens, kind));
    tokens.closeAngle();
    return type;
  }
  // A cast to a string type of some length neither pads nor cuts.
  if (name.includes('char') && tokens.take('(')) {
    tokens.wholeNumber();
    tokens.expect(')');
  }
  return { kind };
}

function readDecimal(tokens: Tokens, at: number): DataType {
  if (!tokens.take('(')) return decimal(10, 0);
  const precision = tokens.wholeNumber();
  const scale = tokens.take(',') ? tokens.wholeNumber() : 0;
  tokens.expect(')');
  if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
    refuseAt(at, `decimal(${precision},${scale}) needs 1 to 38 digits, and a scale no larger than that`);
  }
  return decimal(precision, scale);
}

function readContents(tokens: Tokens, kind: 'array' | 'map' | 'struct'): DataType {
  if (kind === 'struct') return { kind, fields: readFields(tokens) };
  const first = readType(tokens);
  if (kind === 'array') return arrayOf(first);
  tokens.expect(',');
  return { kind, key: first, value: readType(tokens) };
}

function readFields(tokens: Tokens): Column[] {
  const names: string[] = [];
  return tokens.list(() => {
    const { at } = tokens.peek();
    const name = tokens.name();
    atPosition(at, () => checkFieldName(name, names));
    names.push(name);
    tokens.take(':');
    return { name, type: readType(tokens) };
  });
}

export function sparkTypeName(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'timestamp':
      return type.zoneless ? 'timestamp_ntz' : 'timestamp';
    case 'interval':
      return `interval ${[...new Set(type.units)].join(' to ')}`.trim();
    case 'array':
      return `array<${sparkTypeName(type.element)}>`;
    case 'map':
      return `map<${sparkTypeName(type.key)},${sparkTypeName(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}:${sparkTypeName(field.type)}`).join(',')}>`;
    default:
      return NAMES[type.kind][0]!;
  }
}
