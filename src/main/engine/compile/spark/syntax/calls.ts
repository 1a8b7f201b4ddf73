import { text } from '../../expr.ts';
import { refuseAt } from '../refusal.ts';
import { readType } from '../type-names.ts';
import { callNode, type FrameBound, literalNode, type Node, type SortKey, type Window } from './node.ts';
import type { Tokens } from './tokens.ts';

interface Readers {
  expression(): Node;
  /** An expression that stops before IN, AND and the like. */
  value(): Node;
  /** A bare word or a string, as a string. */
  word(): Node;
}

type Form = (tokens: Tokens, read: Readers, at: number) => Node | undefined;

const TIME_UNITS = /^(year|quarter|month|week|day|dayofyear|hour|minute|second|millisecond|microsecond)$/;
const TRIMS = { both: 'trim', leading: 'ltrim', trailing: 'rtrim' };

const castForm =
  (mode: 'ansi' | 'try'): Form =>
  (tokens, read, at) => {
    const value = read.expression();
    tokens.expect('as');
    return { kind: 'cast', at, value, to: readType(tokens), mode };
  };

/** Arguments that keywords may part instead of commas: `substring(a FROM 2 FOR 3)`. */
const keywordForm =
  (name: string, ...keywords: string[]): Form =>
  (tokens, read, at) => {
    const args = [read.value()];
    for (const keyword of keywords) if (tokens.takeOneOf(keyword, ',')) args.push(read.value());
    return callNode(at, name, ...args);
  };

/** With a unit and three arguments, `datediff` and `dateadd` are other functions than with two. */
const unitForm =
  (name: string): Form =>
  (tokens, read, at) => {
    if (!TIME_UNITS.test(tokens.keyword()) || tokens.keyword(1) !== ',') return undefined;
    const first = tokens.peek();
    const unit = read.word();
    tokens.expect(',');
    const rest = tokens.list(() => read.expression());
    if (rest.length !== 1) return callNode(at, name, unit, ...rest);
    const column: Node = { kind: 'name', at: first.at, name: first.text };
    return callNode(at, name.replace('timestamp', 'date'), column, ...rest);
  };

const trimForm: Form = (tokens, read, at) => {
  const side = [')', ','].includes(tokens.keyword(1))
    ? undefined
    : tokens.takeOneOf('both', 'leading', 'trailing');
  const args = tokens.keyword() === 'from' ? [] : [read.value()];
  if (tokens.takeOneOf('from', ',')) args.push(read.value());
  return callNode(at, TRIMS[side ?? 'both'], ...args);
};

const extractForm: Form = (tokens, read, at) => {
  const field = read.word();
  tokens.expect('from');
  return callNode(at, 'date_part', field, read.value());
};

const structForm: Form = (tokens, read, at) => {
  let count = 0;
  const fields = tokens.list(() => {
    const value = read.expression();
    const own = value.kind === 'name' || value.kind === 'field' ? value.name : `col${count + 1}`;
    count++;
    return [literalNode(value.at, text(tokens.take('as') ? tokens.name() : own)), value];
  });
  return callNode(at, 'named_struct', ...fields.flat());
};

const FORMS = new Map<string, Form>([
  ['cast', castForm('ansi')],
  ['try_cast', castForm('try')],
  ['substring', keywordForm('substring', 'from', 'for')],
  ['substr', keywordForm('substr', 'from', 'for')],
  ['position', keywordForm('position', 'in', ',')],
  ['overlay', keywordForm('overlay', 'placing', 'from', 'for')],
  ['trim', trimForm],
  ['extract', extractForm],
  ['struct', structForm],
  ...['timestampadd', 'dateadd', 'date_add'].map((name) => [name, unitForm('timestampadd')] as const),
  ...['timestampdiff', 'datediff', 'date_diff', 'timediff'].map(
    (name) => [name, unitForm('timestampdiff')] as const,
  ),
]);

/** Reads what follows a function's name and its opening bracket. */
export function readCall(tokens: Tokens, name: string, at: number, read: Readers): Node {
  const special = FORMS.get(name)?.(tokens, read, at);
  if (special) {
    tokens.expect(')');
    return special;
  }
  if (tokens.keyword() === 'distinct') refuseAt(tokens.peek().at, `DISTINCT is not supported in ${name}()`);
  const args = readArguments(tokens, name, read);
  let ignoreNulls = tokens.take('ignore', 'nulls');
  tokens.expect(')');
  ignoreNulls ||= tokens.take('ignore', 'nulls');
  tokens.take('respect', 'nulls');
  if (tokens.take('over'))
    return { kind: 'window', at, name, args, ignoreNulls, over: readWindow(tokens, read) };
  return ignoreNulls ? tokens.unexpected('"OVER"') : callNode(at, name, ...args);
}

function readArguments(tokens: Tokens, name: string, read: Readers): Node[] {
  if (tokens.keyword() === ')') return [];
  const { at } = tokens.peek();
  if (name === 'count' && tokens.take('*')) return [literalNode(at, text('*'))];
  return tokens.list(() => {
    if (tokens.keyword(1) === '=>')
      refuseAt(tokens.peek().at, `Named arguments are not supported in ${name}()`);
    return read.expression();
  });
}

function readWindow(tokens: Tokens, read: Readers): Window {
  tokens.expect('(');
  const partitioned = tokens.take('partition', 'by') || tokens.take('distribute', 'by');
  const partition = partitioned ? tokens.list(() => read.expression()) : [];
  const sorted = tokens.take('order', 'by') || tokens.take('sort', 'by');
  const window: Window = { partition, order: sorted ? tokens.list(() => readSortKey(tokens, read)) : [] };
  const unit = tokens.takeOneOf('rows', 'range');
  if (unit) {
    const between = tokens.take('between');
    const start = readBound(tokens, read);
    if (between) tokens.expect('and');
    window.frame = { unit, start, end: between ? readBound(tokens, read) : { side: 'current' } };
  }
  tokens.expect(')');
  return window;
}

function readSortKey(tokens: Tokens, read: Readers): SortKey {
  const value = read.expression();
  const descending = tokens.takeOneOf('asc', 'desc') === 'desc';
  const nullsFirst = tokens.take('nulls', 'first') || (!tokens.take('nulls', 'last') && !descending);
  return { value, descending, nullsFirst };
}

function readBound(tokens: Tokens, read: Readers): FrameBound {
  if (tokens.take('current', 'row')) return { side: 'current' };
  const offset = tokens.take('unbounded') ? undefined : read.value();
  return {
    side: tokens.takeOneOf('preceding', 'following') ?? tokens.unexpected('PRECEDING or FOLLOWING'),
    offset,
  };
}
