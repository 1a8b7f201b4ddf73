import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { formatMoney, scanAmount, toMoney } from '../../src/main/engine/read/text/amounts.ts';
import { scanDate } from '../../src/main/engine/read/text/dates.ts';
import { decode } from '../../src/main/engine/read/text/decode.ts';
import { findDelimiter } from '../../src/main/engine/read/text/delimiter.ts';
import { readRecords } from '../../src/main/engine/read/text/records.ts';
import { LIMITS } from '../../src/shared/limits.ts';

describe('decoding', () => {
  test('drops a byte order mark', () => {
    expect(decode(Buffer.from('\ufeffGrüße'))).toEqual({ text: 'Grüße', encoding: 'utf-8' });
    expect(decode(Buffer.from('\ufeffGrüße', 'utf16le'))).toEqual({ text: 'Grüße', encoding: 'utf-16le' });
  });

  test('takes a given encoding, and refuses one that does not exist', () => {
    expect(decode(iconv.encode('5 €', 'windows-1252'), 'windows-1252').text).toBe('5 €');
    expect(() => decode(Buffer.from('a'), 'runic')).toThrow('encoding runic');
  });
});

describe('records', () => {
  test('well-formed CSV comes back as it was written', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ' ', ',', '"', '\n', '='), maxLength: 5 });
    const table = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 6 });
    const quote = (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const property = fc.property(table, (rows) => {
      const text = rows.map((cells) => cells.map(quote).join(',')).join('\r\n');
      expect(readRecords(text, ',').map(({ cells }) => cells)).toEqual(rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('know their lines, whatever ends them', () => {
    const records = readRecords('sep=;\r\na;"b\r\nc"\n\rd;e\n', ';');
    expect(records).toEqual([
      { cells: [], line: 1, endLine: 1 },
      { cells: ['a', 'b\nc'], line: 2, endLine: 3 },
      { cells: [], line: 4, endLine: 4 },
      { cells: ['d', 'e'], line: 5, endLine: 5 },
    ]);
  });

  test.each([
    ['"12" pizza","5"', ['12" pizza', '5']],
    ['"Shop "A", Inc","5"', ['Shop "A", Inc', '5']],
    ['"Big" Shop,"5"', ['"Big" Shop', '5']],
    ['="007",b', ['007', 'b']],
    [' "a, b" , "c" ', ['a, b', 'c']],
  ])('%s is split in spite of its quotes', (line, cells) =>
    expect(readRecords(line, ',')[0].cells).toEqual(cells),
  );

  test('a quote that never closes takes no later line', () => {
    expect(readRecords('1,"open,2\n3,"b",4\n', ',')).toMatchObject([
      { cells: ['1', '"open', '2'], unclosedQuote: true },
      { cells: ['3', 'b', '4'] },
    ]);
  });

  test('too many columns are refused', () => {
    expect(() => readRecords(','.repeat(LIMITS.columns), ',')).toThrow(`${LIMITS.columns} columns`);
  });
});

test.each([
  ['a;1,50\nb;2,50\n', ';'],
  ['a,b,c\n1,"x; y; z",3\n', ','],
  ['Title, with a comma\n\na\tb\tc\n1\t2,5\t3\n', '\t'],
  ['sep=|\na,b|c\n', '|'],
])('the separator of %j is %j', (text, delimiter) => expect(findDelimiter(text)).toBe(delimiter));

test.each([
  ['($1,400.00)', '.', '-1400.00'],
  ['−1 120,50 kr', ',', '-1120.50'],
  ['3.77-', '.', '-3.77'],
  ['1.250,-', ',', '1250.00'],
  ["CHF 12'573.35", '.', '12573.35'],
  ['Rs. 4,62,095.58', '.', '462095.58'],
  ['▲１，２００円', '.', '-1200.00'],
  ['4.2000000000000002', '.', '4.20'],
  ['0.00012345', '.', '0.00012345'],
  ['12,34', '.', null],
  ['1,2,3', ',', null],
  ['about 5', '.', null],
  ['--5', '.', '5.00'],
  ['-5-', '.', null],
])('%s with the mark %s is %s', (text, mark, expected) => {
  const amount = scanAmount(text);
  const money = amount && toMoney(amount, mark);
  expect(money === null ? null : formatMoney(money)).toBe(expected);
});

test.each([
  '2024-03-05T23:59:00-08:00',
  '05/03/2024 11:59 PM',
  '5.3.24',
  '2024. 03. 05.',
  '20240305',
  'Tue, 5 Mar 2024',
  'March 5th, 2024',
  '05MAR24',
  '5. März 2024',
  '5 de marzo de 2024',
  '5 marca 2024',
  '2024年3月5日(火)',
  '令和6年3月5日',
  'R06.03.05',
  '05/03/2567',
])('%s is the fifth of March', (text) => expect(scanDate(text)?.dmy).toBe('2024-03-05'));

test.each(['31/02/2024', '2024-13-01', 'Mayfair 12', '1,234.56', '12345678'])('%s is no date', (text) => {
  expect(scanDate(text)).toBeNull();
});

test.each([
  ['shift_jis', 'ミドリ書店で本を買いました'],
  ['windows-1251', 'Книжный магазин на площади'],
  ['windows-1252', 'Bäckerei Möwenstein'],
])('finds %s in the last lines of a long file', (encoding, words) => {
  const text = `${'2025-01-02,Cafe,-4.00\n'.repeat(2000)}${`2025-01-03,${words},-9.00\n`.repeat(3)}`;
  expect(decode(iconv.encode(text, encoding)).text).toBe(text);
});
