import { translateRegex } from './java-regex.ts';
import { remembered } from './remembered.ts';

const translated = remembered(translateRegex);

function matches(text: string, pattern: string): RegExpExecArray[] | undefined {
  const regex = translated(pattern)?.regex;
  return regex && [...text.matchAll(regex)];
}

type ReplacementPart = { text: string } | { group: number | string };

/** In Java `\` escapes, and `$12` is group 12 only if there is one. Undefined if Java would refuse it. */
export function parseReplacement(replacement: string, groups: number): ReplacementPart[] | undefined {
  const parts: ReplacementPart[] = [];
  for (const [all, escaped, name, digits] of replacement.matchAll(/\\(.)|\$\{(\w+)\}|\$(\d+)|[^\\$]+|./gs)) {
    if (all === '$' || all === '\\' || Number(digits?.[0]) > groups) return undefined;
    if (digits) {
      const size = digits.length > 1 && Number(digits.slice(0, 2)) <= groups ? 2 : 1;
      parts.push({ group: Number(digits.slice(0, size)) }, { text: digits.slice(size) });
    } else parts.push(name ? { group: name } : { text: escaped ?? all });
  }
  return parts;
}

export function regexReplace(
  text: string,
  pattern: string,
  replacement: string,
  position: string,
): string | undefined {
  const start = Number(position) - 1;
  const found = matches(text.slice(start), pattern);
  if (!found?.length || start > text.length) return found && text;
  const parts = parseReplacement(replacement, found[0]!.length - 1);
  if (
    !parts ||
    parts.some(
      (part) =>
        'group' in part && typeof part.group === 'string' && !(part.group in (found[0]!.groups ?? {})),
    )
  )
    return undefined;
  let [result, done] = ['', 0];
  for (const match of found) {
    const filled = parts.map((part) =>
      'text' in part
        ? part.text
        : typeof part.group === 'number'
          ? match[part.group]
          : match.groups![part.group],
    );
    result += text.slice(done, start + match.index) + filled.join('');
    done = start + match.index + match[0].length;
  }
  return result + text.slice(done);
}

export const regexFind = (text: string, pattern: string) =>
  translated(pattern) && String(text.search(translated(pattern)!.regex) + 1);

export function regexExtractAll(text: string, pattern: string, group: string): string | undefined {
  const found = matches(text, pattern);
  if (!found || (found[0] && !(group in found[0]))) return undefined;
  return JSON.stringify(found.map((match) => match[Number(group)] ?? ''));
}

export function regexSplit(text: string, pattern: string, limit: string): string | undefined {
  const most = Number(limit) > 0 ? Number(limit) : Infinity;
  if (pattern === '' && text !== '') return JSON.stringify(Array.from(text).slice(0, most));
  const cuts = matches(text, pattern)
    ?.filter((match) => match.index + match[0].length > 0)
    .slice(0, most - 1);
  if (!cuts) return undefined;
  const starts = [0, ...cuts.map((match) => match.index + match[0].length)];
  return JSON.stringify(starts.map((start, index) => text.slice(start, cuts[index]?.index)));
}
