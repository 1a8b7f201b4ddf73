import { type Completion, type CompletionSource, snippetCompletion } from '@codemirror/autocomplete';
import { StreamLanguage } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { FUNCTIONS, KEYWORDS } from './grammar.ts';
import { printColumn } from './print.ts';
import { TOKEN_PATTERNS } from './tokens.ts';

/** The names that a formula may use. */
export interface Scope {
  columns: readonly { name: string; type?: string }[];
  lookups: readonly string[];
}

const STYLES = {
  number: 'number',
  column: 'variableName',
  text: 'string',
  symbol: 'operator',
  word: 'variableName',
};

const PATTERNS = Object.entries(TOKEN_PATTERNS).map(
  ([type, { source, flags }]) =>
    [type as keyof typeof STYLES, new RegExp(`^(?:${source})`, flags.replace('y', ''))] as const,
);

const language = StreamLanguage.define({
  token(stream) {
    const [type] = PATTERNS.find(([, pattern]) => stream.match(pattern)) ?? [];
    if (!type) {
      stream.next();
      return null;
    }
    if (type === 'word' && KEYWORDS.includes(stream.current().toLowerCase())) return 'keyword';
    return type === 'word' && stream.peek() === '(' ? 'variableName.function' : STYLES[type];
  },
  languageData: { closeBrackets: { brackets: ['(', '[', '"'] } },
});

const FUNCTION_OPTIONS = FUNCTIONS.filter(({ kind }) => kind !== 'col').map(
  ({ name, example, help, parameters }) =>
    snippetCompletion(parameters.length > 0 ? `${name}(\${})` : example, {
      label: name,
      type: 'function',
      detail: example.slice(name.length),
      info: help,
    }),
);

const KEYWORD_OPTIONS = KEYWORDS.map((label): Completion => ({ label, type: 'keyword', boost: -1 }));

/** The function whose brackets are open at the end of this text. */
function enclosingFunction(before: string): string | undefined {
  const open: string[] = [];
  for (const [token, name = ''] of before.matchAll(/"(?:[^"\\]|\\.)*"|\[[^\]]*\]|(\w*)\(|\)/g)) {
    if (token === ')') open.pop();
    else if (token.endsWith('(')) open.push(name.toLowerCase());
  }
  return open.at(-1);
}

function wordsInQuotes(before: string, { lookups }: Scope): readonly string[] {
  const applied = FUNCTIONS.find(({ name }) => name === enclosingFunction(before));
  if (applied?.kind === 'lookup_ref') return lookups;
  return applied?.parameters.flatMap(({ takes }) => (typeof takes === 'string' ? [] : takes)) ?? [];
}

const completion =
  (scope: Scope): CompletionSource =>
  ({ state, pos, explicit }) => {
    const before = state.sliceDoc(0, pos);
    const unclosed = before.replace(/"(?:[^"\\]|\\.)*"|\[[^\]]*\]/g, (closed) => ' '.repeat(closed.length));
    const opening = unclosed.search(/["[]/);
    if (before[opening] === '"') {
      return { from: opening + 1, options: wordsInQuotes(before, scope).map((label) => ({ label })) };
    }
    const columns = scope.columns.map(({ name, type }) => ({
      label: name,
      detail: type,
      type: 'variable',
      boost: 1,
    }));
    if (opening >= 0) {
      return {
        from: opening + 1,
        options: columns.map((each) => ({ ...each, apply: each.label.replaceAll(']', ']]') })),
      };
    }
    const word = /[\p{L}\p{N}_]*$/u.exec(before)![0];
    if (!explicit && !/^\D/.test(word)) return null;
    const named = columns.map((each) => ({ ...each, apply: printColumn(each.label) }));
    return { from: pos - word.length, options: [...named, ...FUNCTION_OPTIONS, ...KEYWORD_OPTIONS] };
  };

export const formulaLanguage = (scope: Scope): Extension => [
  language,
  language.data.of({ autocomplete: completion(scope) }),
];
