import { refuse } from '../refusal.ts';

/** A Java pattern, respelled with plain classes that JavaScript and RE2 read alike. */
interface Translation {
  javascript: string;
  /** Absent where RE2 lacks a construct. */
  re2?: string;
  /** RE2 agrees with Java only on text of printable ASCII. */
  asciiOnly: boolean;
  groups: number;
}

const LINE_ENDS = '\\n\\r\\x85\u2028\u2029';
const WORD = '[\\p{L}\\p{Nd}\\p{Mn}_]';
const CLASSES: Record<string, string> = {
  d: '0-9',
  w: 'a-zA-Z0-9_',
  s: '\\t-\\r ',
  h: ' \\t\\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000',
  v: '\\n-\\r\\x85\u2028\u2029',
  Lower: 'a-z',
  Upper: 'A-Z',
  ASCII: '\\x00-\\x7f',
  Alpha: 'a-zA-Z',
  Digit: '0-9',
  Alnum: 'a-zA-Z0-9',
  Punct: '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e',
  Graph: '\\x21-\\x7e',
  Print: '\\x20-\\x7e',
  Blank: ' \\t',
  Cntrl: '\\x00-\\x1f\\x7f',
  XDigit: '0-9a-fA-F',
  Space: '\\t-\\r ',
  InCombiningDiacriticalMarks: '\u0300-\u036f',
};
const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f', a: '\x07', e: '\x1b' };
const END = `(?=(?:\\r\\n|[${LINE_ENDS}])?$)(?<!\\r(?=\\n))`;
/** JavaScript's spelling, and RE2's for printable ASCII. */
const ANCHORS: Record<string, [string, string]> = {
  $: [END, '$'],
  '\\Z': [END, '$'],
  'm^': [`(?<![^${LINE_ENDS}])(?<!\\r(?=\\n))(?!$)`, ''],
  m$: [`(?![^${LINE_ENDS}])(?<!\\r(?=\\n))`, '$'],
  '\\b': [`(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`, '\\b'],
  '\\B': [`(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`, '\\B'],
  '\\R': [`(?:\\r\\n|[${CLASSES.v}])`, ''],
};

const spell = (char: string) =>
  /^[a-z0-9]$/i.test(char) || char > '\x7f' ? char : `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`;

class Translator {
  #rest: string;
  #flags = '';
  readonly #outerFlags: string[] = [];
  readonly result: Translation = { javascript: '', re2: '', asciiOnly: false, groups: 0 };

  constructor(pattern: string) {
    this.#rest = pattern.replaceAll(
      /\\Q(.*?)(?:\\E|$)|\\./gs,
      (all, quoted?: string) =>
        quoted?.replaceAll(/[^a-z]/giu, (char) => `\\x{${char.codePointAt(0)!.toString(16)}}`) ?? all,
    );
    while (this.#rest) this.#step();
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.#rest);
    if (match) this.#rest = this.#rest.slice(match[0].length);
    return match;
  }

  /** An empty `re2` means that RE2 cannot. */
  #emit(javascript: string, re2 = javascript): void {
    this.result.javascript += javascript;
    this.result.re2 = re2 && this.result.re2 !== undefined ? this.result.re2 + re2 : undefined;
  }

  #step(): void {
    if (this.#flags.includes('x') && this.#take(/^(?:\s+|#.*)/)) return;
    if (this.#take(/^\(/)) return this.#group();
    const operator = this.#take(/^(?:[|)]|(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?)/)?.[0];
    if (operator) {
      if (/.\+$/.test(operator)) refuse('Possessive quantifiers are not supported in a regular expression.');
      if (operator === ')') this.#flags = this.#outerFlags.pop() ?? '';
      return this.#emit(operator, /^\{.*\d{3}/.test(operator) ? '' : operator);
    }
    const anchor = this.#take(/^(?:[$^]|\\[AzZbBR])/)?.[0];
    if (anchor) {
      const spellings = (this.#flags.includes('m') && ANCHORS[`m${anchor}`]) || ANCHORS[anchor];
      this.result.asciiOnly ||= !!spellings;
      return spellings ? this.#emit(...spellings) : this.#emit(anchor === '\\z' ? '$' : '^');
    }
    const reference = this.#take(/^\\(?:[1-9]|k<\w+>)/)?.[0];
    if (reference) {
      if (this.#flags.includes('i')) refuse('A back reference is not supported together with (?i).');
      return this.#emit(reference, '');
    }
    if (this.#take(/^\./)) return this.#emit(this.#flags.includes('s') ? '[\\s\\S]' : `[^${LINE_ENDS}]`);
    if (this.#rest.startsWith('{'))
      refuse('A "{" that starts no repetition must be escaped in a regular expression.');
    const set = this.#set() ?? this.#range(this.#char());
    const nested = set.lastIndexOf('[') > 0;
    this.#emit(
      set.startsWith('[') ? set : `[${set}]`,
      nested || /\\p\{(?:\w{3}|C)/i.test(set) ? '' : undefined,
    );
  }

  #group(): void {
    const flags = this.#take(/^\?([imsxu]*)(?:-([imsxu]+))?([:)])/);
    if (flags?.[3] !== ')') this.#outerFlags.push(this.#flags);
    if (flags) {
      this.#flags = (this.#flags + flags[1]).replaceAll(new RegExp(`[${flags[2] ?? ''}]`, 'g'), '');
      if (flags[3] === ':') this.#emit('(?:');
      return;
    }
    const look = this.#take(/^\?<?[=!]/);
    if (look) return this.#emit(`(${look[0]}`, '');
    const name = this.#take(/^\?<[a-z][a-z\d]*>/i)?.[0] ?? '';
    if (this.#rest.startsWith('?'))
      refuse(`"(${this.#rest.slice(0, 2)}" is not supported in a regular expression.`);
    this.result.groups++;
    this.#emit(`(${name}`, '(');
  }

  #char(): string {
    const code = this.#take(
      /^\\(?:x\{(10[\da-f]{4}|[\da-f]{1,5})\}|x([\da-f]{2})|u([\da-f]{4})|0([0-3]?[0-7]{1,2}))/i,
    );
    if (code)
      return String.fromCodePoint(
        code[4] ? parseInt(code[4], 8) : parseInt(code[1] ?? code[2] ?? code[3]!, 16),
      );
    const [, escape, char] =
      this.#take(/^(?:(\\)|(?!\\))(.)/su) ?? refuse('The regular expression ends too early.');
    if (!escape || !/[a-z\d]/i.test(char!)) return char!;
    return CONTROLS[char!] ?? refuse(`"\\${char}" is not supported in a regular expression.`);
  }

  /** Without `u`, Java ignores the case of ASCII letters only. */
  #range(from: string, to = from): string {
    const others = new Set<string>();
    const last = Math.min(to.codePointAt(0)!, this.#flags.includes('u') ? 0xffff : 0x7f);
    for (let code = from.codePointAt(0)!; this.#flags.includes('i') && code <= last; code++) {
      const char = String.fromCodePoint(code);
      for (const other of [char.toLowerCase(), char.toUpperCase()])
        if (other !== char && other.length === 1) others.add(other);
    }
    return (from === to ? spell(from) : `${spell(from)}-${spell(to)}`) + [...others].join('');
  }

  /** A class in brackets, or the inside of one. */
  #set(): string | undefined {
    if (this.#take(/^\[/)) return this.#brackets();
    const named = this.#take(/^\\(?:([dwshvDWSHV])|([pP])(?:\{([\w=]+)\}|([A-Z])))/);
    if (!named) return undefined;
    const name = named[1]?.toLowerCase() ?? named[3] ?? named[4]!;
    const caseless =
      this.#flags.includes('i') &&
      { Lower: 'a-zA-Z', Upper: 'a-zA-Z', Ll: '\\p{Ll}\\p{Lu}\\p{Lt}', Lu: '\\p{Ll}\\p{Lu}\\p{Lt}' }[name];
    const inside = caseless || (Object.hasOwn(CLASSES, name) ? CLASSES[name]! : `\\p{${property(name)}}`);
    return /[A-Z]/.test(named[1] ?? named[2]!) ? `[^${inside}]` : inside;
  }

  #brackets(): string {
    const negated = this.#take(/^\^/) ? '^' : '';
    const sides = [''];
    for (let first = true; first || !this.#take(/^\]/); first = false) {
      if (this.#flags.includes('x') && this.#take(/^\s+/)) continue;
      if (this.#take(/^&&/)) sides.push('');
      let item = this.#set();
      if (item === undefined) {
        const from = this.#char();
        item = this.#range(from, this.#take(/^-(?![[\]])/) ? this.#char() : from);
      }
      sides[sides.length - 1] += item;
    }
    return `[${negated}${sides.length > 1 ? sides.map((side) => `[${side}]`).join('&&') : sides[0]}]`;
  }
}

function property(name: string): string {
  const bare = name.replace(/^Is/, '');
  if (/^[A-Z][a-z]?$/.test(bare)) return bare;
  if (bare === name) refuse(`"\\p{${name}}" is not supported in a regular expression.`);
  return /^(Alphabetic|Letter|Uppercase|Lowercase|Punctuation|White_Space)$/.test(bare)
    ? bare
    : `Script=${bare}`;
}

export function translateRegex(pattern: string): Translation & { regex: RegExp } {
  const { result } = new Translator(pattern);
  try {
    return { ...result, regex: new RegExp(result.javascript, 'gv') };
  } catch {
    return refuse(`"${pattern}" is not a valid regular expression.`);
  }
}
