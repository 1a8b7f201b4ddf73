import { distance } from 'fastest-levenshtein';

const SOUNDEX_CODES = '01230127022455012623017202';

/** A letter's title case, which for a ligature or "ß" is not its upper case. */
function titleCase(letter: string): string {
  const digraph = ['Ǆǅǆ', 'Ǉǈǉ', 'Ǌǋǌ', 'Ǳǲǳ'].find((forms) => forms.includes(letter));
  const [first, ...rest] = letter.toUpperCase();
  return digraph?.[1] ?? first + rest.join('').toLowerCase();
}

export const initcap = (text: string) => text.toLowerCase().replaceAll(/(?<=^| )[^ ]/gu, titleCase);

export function substringIndex(text: string, separator: string, count: string): string {
  let left = Math.abs(Number(count));
  if (!separator || left === 0) return '';
  const forward = Number(count) > 0;
  let index = forward ? -1 : text.length;
  for (; left > 0; left--) {
    if (!forward && index === 0) return text;
    index = forward ? text.indexOf(separator, index + 1) : text.lastIndexOf(separator, index - 1);
    if (index < 0) return text;
  }
  return forward ? text.slice(0, index) : text.slice(index + separator.length);
}

/** The library counts UTF-16 units, so each distinct character is first given one. */
export function levenshtein(a: string, b: string): string {
  const units = new Map<string, string>();
  const narrow = (text: string) =>
    text.replaceAll(
      /./gsu,
      (char) => units.get(char) ?? units.set(char, String.fromCharCode(units.size)).get(char)!,
    );
  return String(distance(narrow(a), narrow(b)));
}

export function soundex(text: string): string {
  if (!/^[a-z]/i.test(text)) return text;
  const codeOf = (char: string) => (/[a-z]/i.test(char) ? SOUNDEX_CODES[parseInt(char, 36) - 10]! : '0');
  let [result, last] = [text[0]!.toUpperCase(), codeOf(text[0]!)];
  for (const char of text.slice(1)) {
    const code = codeOf(char);
    if (code === '7') continue;
    if (code !== '0' && code !== last) result += code;
    last = code;
  }
  return result.padEnd(4, '0').slice(0, 4);
}

export function luhnCheck(text: string): string {
  const digits = Array.from(text, Number).reverse();
  const sum = digits.reduce(
    (total, digit, index) => total + (index % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit),
    0,
  );
  return String(/^\d+$/.test(text) && sum % 10 === 0);
}

/** An empty mark keeps its class of characters. */
export function mask(text: string, ...marks: string[]): string {
  const classes = [/\p{Uppercase}/u, /\p{Lowercase}/u, /\p{Nd}/u, /./s];
  return text.replaceAll(/./gs, (char) => marks[classes.findIndex((pattern) => pattern.test(char))] || char);
}

export function changeBase(text: string, from: string, to: string): string | undefined {
  const trimmed = text.trim();
  const negative = trimmed.startsWith('-');
  let value = 0n;
  for (const char of trimmed.slice(Number(negative))) {
    const digit = parseInt(char, Number(from));
    if (Number.isNaN(digit)) break;
    value = value * BigInt(from) + BigInt(digit);
    if (value >= 2n ** 64n) return undefined;
  }
  const signed = BigInt.asIntN(64, value);
  const base = Math.abs(Number(to));
  if (Number(to) > 0)
    return BigInt.asUintN(64, !negative ? value : signed < 0n ? -1n : -value)
      .toString(base)
      .toUpperCase();
  return (negative || signed < 0n ? '-' : '') + (signed < 0n ? -signed : signed).toString(base).toUpperCase();
}
