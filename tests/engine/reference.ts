/* What the mapping nodes mean, written as plainly as possible and sharing nothing with the engine. */

type Value = string | number | bigint | boolean | Date | null;
type Node = Record<string, never>;

/** A value, and whether a `cast` or `parse_date` that counts could not read its input on the way to it. */
export interface Outcome {
  value: Value;
  fault: boolean;
}

const characters = (text: string) => Array.from(text);
const ordinal = (value) =>
  typeof value === 'string'
    ? Buffer.from(value).toString('hex')
    : value instanceof Date
      ? value.getTime()
      : value;
const number = (a, b, exact) =>
  typeof a === 'bigint' && typeof b === 'bigint' ? exact(a, b) : exact(Number(a), Number(b));

/** Nodes that give null when any operand is null. */
const STRICT = {
  add: (a, b) => number(a, b, (x, y) => x + y),
  sub: (a, b) => number(a, b, (x, y) => x - y),
  mul: (a, b) => number(a, b, (x, y) => x * y),
  div: (a, b) => (Number(b) === 0 ? null : Number(a) / Number(b)),
  eq: (a, b) => ordinal(a) <= ordinal(b) && ordinal(a) >= ordinal(b),
  ne: (a, b) => !STRICT.eq(a, b),
  gt: (a, b) => ordinal(a) > ordinal(b),
  lt: (a, b) => ordinal(a) < ordinal(b),
  ge: (a, b) => ordinal(a) >= ordinal(b),
  le: (a, b) => ordinal(a) <= ordinal(b),
  not: (a) => !a,
  upper: (a) => a.toUpperCase(),
  lower: (a) => a.toLowerCase(),
  trim: (a) => a.trim(),
  contains: (a, b) => a.includes(b),
  year: (a) => BigInt(a.getUTCFullYear()),
  month: (a) => BigInt(a.getUTCMonth() + 1),
  day: (a) => BigInt(a.getUTCDate()),
};

function parseDate(text: string): Date | null {
  const [, day, month, year] = /^\s*(\d\d?)\/(\d\d?)\/(\d{4})\s*$/.exec(text) ?? [];
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  return date.getUTCDate() === Number(day) && date.getUTCMonth() === Number(month) - 1 ? date : null;
}

const asText = (value) => (value instanceof Date ? value.toISOString().slice(0, 10) : String(value));

function cast(value, to: string): Value {
  if (to === 'string') return asText(value);
  if (typeof value === 'string' && !/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(value.trim())) return null;
  return to === 'int64' ? BigInt(Math.trunc(Number(value))) : Number(value);
}

export function lookUp(lookup, input: string, addressed = true): string | null {
  for (const child of lookup.children ?? []) {
    const found = lookUp(child, input, false);
    if (found !== null) return found;
  }
  const fold = (text: string) => (lookup.case_insensitive ? text.toUpperCase() : text);
  const text = fold(input);
  const isLetter = (character = '') => /[\p{L}\p{N}]/u.test(character);
  const splitsWord = (at: number) => isLetter(text[at - 1]) && isLetter(text[at]);
  const fits = (pattern: string) => {
    if (lookup.match === 'exact') return text === pattern;
    const starts = Array.from(text, (_, at) => at).filter((at) => text.startsWith(pattern, at));
    return starts.some(
      (at) => lookup.match !== 'keyword_word' || !(splitsWord(at) || splitsWord(at + pattern.length)),
    );
  };
  const rows = lookup.rows.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
  const row = rows.find((one) => one.input_patterns.map(fold).some(fits));
  return row?.output ?? (addressed ? (lookup.catch_all?.output ?? null) : null);
}

export function evaluate(node: Node, row: Record<string, Value>, lookups: Record<string, object>): Outcome {
  const { kind, name, value, input, left, right, args, cond, pattern } = node as Record<string, never> & {
    args: Node[];
  };
  const of = (inner: Node) => evaluate(inner, row, lookups);
  const from = (parts: Outcome[], result: Value) => ({
    value: result,
    fault: parts.some((part) => part.fault),
  });
  const strictly = (nodes: Node[], compute) => {
    const parts = nodes.map(of);
    return from(
      parts,
      parts.some((part) => part.value === null) ? null : compute(...parts.map((part) => part.value)),
    );
  };
  const reading = (read) => {
    const given = of(input);
    const result = given.value === null ? null : read(given.value);
    return {
      value: result,
      fault: given.fault || (result === null && given.value !== null && asText(given.value).trim() !== ''),
    };
  };

  switch (kind as string) {
    case 'col':
      return from([], row[name]);
    case 'num':
      return from([], Number.isInteger(value) ? BigInt(value) : value);
    case 'str':
    case 'bool':
    case 'null':
      return from([], value ?? null);
    case 'and':
    case 'or': {
      const decisive = kind === 'or';
      const [a, b] = [of(left), of(right)];
      if (a.value === decisive) return a;
      return from(
        [a, b],
        b.value === decisive ? decisive : a.value === null || b.value === null ? null : !decisive,
      );
    }
    case 'if': {
      const test = of(cond);
      const branch = of(test.value === true ? node.then : node.else);
      return from([test, branch], branch.value);
    }
    case 'coalesce': {
      const parts = args.map(of);
      return parts.find((part) => part.value !== null) ?? from(parts, null);
    }
    case 'concat': {
      const parts = args.map(of);
      return from(
        parts,
        parts.flatMap((part) => (part.value === null ? [] : asText(part.value))).join(node.sep),
      );
    }
    case 'substring':
      return strictly([input], (text) => characters(text).slice(node.start).slice(0, node.length).join(''));
    case 'parse_date':
      return reading(parseDate);
    case 'cast':
      return reading((given) => cast(given, node.to));
    case 'lookup_ref':
      return strictly([input], (text) => lookUp(lookups[node.lookup_id], text));
    default:
      return strictly([input, pattern, left, right].filter(Boolean), STRICT[kind]);
  }
}
