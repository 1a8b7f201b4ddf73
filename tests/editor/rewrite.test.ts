import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withValueAt } from '../../src/shared/json/value.ts';
import { mergeTexts } from '../../src/renderer/features/editor/draft/merge.ts';
import { readJsonc } from '../../src/shared/json/read.ts';
import { rewrite } from '../../src/shared/json/rewrite.ts';

const TYPED = `{
\t"version":1,   "name" : "Caf\\u00e9",
\t"context": {"b": 1.50, "2024": 12345678901234567890},

\t"steps": [
\t\t{"type":"a"},
\t\t{ "type" : "b", "n": 1e3 }
\t]
}
`;

const set = (text, pointer, value) => rewrite(text, withValueAt(readJsonc(text), pointer, value));

describe('rewriting a config', () => {
  test('changes only the value that was edited', () => {
    expect(set(TYPED, '/steps/1/type', 'c')).toBe(TYPED.replace('"b", "n"', '"c", "n"'));
    expect(set(TYPED, '/context/b', 2)).toBe(TYPED.replace('1.50', '2'));
  });

  test('a moved item takes its spelling along', () => {
    const moved = set(TYPED, '/steps', JSON.parse(TYPED).steps.toReversed());
    expect(moved).toContain('[\n\t\t{ "type" : "b", "n": 1e3 },\n\t\t{"type":"a"}\n\t]');
  });

  test("a new item follows the file's indentation and line ends", () => {
    const windows = TYPED.replaceAll('\n', '\r\n');
    expect(set(windows, '/steps/2', { type: 'c' })).toBe(
      windows.replace('1e3 }', '1e3 },\r\n\t\t{ "type": "c" }'),
    );
  });

  test('removes the last item of a list on one line', () => {
    expect(set('{"keys": ["a", "b"]}', '/keys/1', undefined)).toBe('{"keys": ["a"]}');
  });

  test('comments stay with the item that they are about', () => {
    const text = '[\n  // first\n  "a", // one\n  "b", // two\n  "c", // three\n]';
    expect(rewrite(text, ['b', 'a'])).toBe('[\n  "b", // two\n  // first\n  "a" // one\n]');
    expect(rewrite(text, ['a', 'x', 'c'])).toBe(text.replace('"b"', '"x"'));
  });

  test('always holds the new value, and is unchanged by the old one', async () => {
    const gap = fc.constantFrom('', '', ' ', '\r\n', '// a, b\n', '/* c, */', '/*\n*/');
    const key = fc.constantFrom('a', 'b', '1', '__proto__');
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 1, 'x', true),
        fc.array(tie('json'), { maxLength: 4 }),
        fc.dictionary(key, tie('json')),
      ),
    }));
    await fc.assert(
      fc.property(
        json,
        json,
        fc.constantFrom(0, 2, '\t'),
        fc.array(gap, { minLength: 1 }),
        (before, after, indent, gaps) => {
          let count = 0;
          const next = () => gaps[count++ % gaps.length];
          const text = JSON.stringify(before, null, indent).replace(
            /[,:[\]{}]/g,
            (mark) => next() + mark + next(),
          );
          expect(rewrite(text, before)).toBe(text);
          expect(readJsonc(rewrite(text, after))).toEqual(JSON.parse(JSON.stringify(after)));
        },
      ),
      { seed: 3, numRuns: 2000 },
    );
  });
});

describe('merging an outside edit', () => {
  const base = '{"name": "a", "mappings": [{"id": "m"}, {"id": "n"}], "keys": ["x", "y"]}';

  test('keeps both sets of changes when they touch different places', () => {
    const mine = set(base, '/mappings/0/name', 'Mine');
    const theirs = set(set(base, '/mappings/1/name', 'Theirs'), '/name', undefined);
    expect(mergeTexts(base, mine, theirs)).toBe(set(theirs, '/mappings/0/name', 'Mine'));
  });

  test.each([
    ['one value', set(base, '/name', 'b'), set(base, '/name', 'c')],
    ['one list', set(base, '/keys/0', 'z'), set(base, '/keys', ['y', 'x'])],
    [
      'a node that the other removed',
      set(base, '/mappings/0/name', 'b'),
      set(base, '/mappings/0', undefined),
    ],
    ['text that is not JSON', set(base, '/name', 'b'), '{'],
  ])('does not choose between two changes to %s', (_, mine, theirs) => {
    expect(mergeTexts(base, mine, theirs)).toBeUndefined();
  });
});
