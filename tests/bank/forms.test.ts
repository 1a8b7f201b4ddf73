import { randomBytes } from 'node:crypto';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { decode } from '../../src/main/engine/read/text/decode.ts';
import { findDelimiter } from '../../src/main/engine/read/text/delimiter.ts';
import { readRecords } from '../../src/main/engine/read/text/records.ts';
import { LIMITS } from '../../src/shared/limits.ts';
import { LAYOUTS, read, rowsOf, statement } from './support.ts';

const workbook = (rows) => writeXlsxFile(rows, { dateFormat: 'dd/mm/yyyy' }).toBuffer();
const print = (rows, delimiter, newline) =>
  rows
    .map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter) + newline)
    .join('');

describe.each(LAYOUTS.filter(({ expected }) => !expected.ask))(
  '$name gives the same rows when saved',
  ({ bytes }) => {
    const { text } = decode(bytes);
    const rows = readRecords(text, findDelimiter(text)).map(({ cells }) => cells);
    const width = Math.max(...rows.map((cells) => cells.length));
    const padded = rows.map((cells) => Array.from({ length: width }, (_, index) => cells[index] ?? ''));

    test.each([
      ['with tabs in UTF-16', () => Buffer.from(`\ufeff${print(rows, '\t', '\r\n')}`, 'utf16le')],
      ['with semicolons and all rows padded', () => print([...padded, padded[0].map(() => '')], ';', '\r')],
      ['with a title and blank lines', () => `My account\n\n${print(rows, ',', '\n\n')}`],
      ['as a workbook', () => workbook(rows)],
    ])('%s', async (_, save) => {
      const pick = (result) =>
        statement(result).transactions.map(({ date, amount, description }) => [date, amount, description]);
      expect(pick(await read(await save()))).toEqual(pick(await read(bytes)));
    });
  },
);

describe('XLSX', () => {
  const HEADER = ['Datum', 'Text', 'Betrag'];
  const day = (date) => new Date(`2025-02-${date}T00:00:00Z`);

  test('typed dates and numbers are read beside amounts stored as text', async () => {
    const rows = [
      ['Umsätze'],
      [],
      HEADER,
      [day('03'), 'Café', -(0.1 + 0.2)],
      [day('04'), 'Miete', '-1.250,00'],
      [day('05'), 'Zins', 1.234],
    ];
    const result = await read(await workbook(rows));
    expect(rowsOf(result)).toEqual(['2025-02-03 -0.30', '2025-02-04 -1250.00', '2025-02-05 1.234']);
    expect(result.transactions[0].line).toBe(4);
  });

  test('one that unpacks past the limit is refused unread', async () => {
    const bytes = Buffer.from(zipSync({ 'xl/sharedStrings.xml': randomBytes(400_000) }));
    bytes.writeUInt32LE(
      LIMITS.unpackedXlsxBytes + 1,
      bytes.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24,
    );
    expect((await read(bytes)).problem.code).toBe('limit');
  });

  test('one with a cell in the far corner is refused unread', async () => {
    const parts = unzipSync(await workbook([HEADER]));
    const sheet = 'xl/worksheets/sheet1.xml';
    parts[sheet] = strToU8(
      strFromU8(parts[sheet]).replace(
        '</sheetData>',
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>$&',
      ),
    );
    expect((await read(zipSync(parts))).problem.code).toBe('limit');
  });

  test('an archive that is no workbook says so', async () => {
    expect((await read(zipSync({ 'a.txt': strToU8('a') }))).problem.code).toBe('unsupported-format');
  });
});

describe('OFX', () => {
  const SGML = `OFXHEADER:100
DATA:OFXSGML

<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>USD
<BANKACCTFROM><BANKID>1<ACCTID>4417</BANKACCTFROM>
<BANKTRANLIST><DTSTART>20250101<DTEND>20250131
<STMTTRN><TRNTYPE>POS<DTPOSTED>20250106230000.000[-8:PST]<DTUSER>20250104
<TRNAMT>-12.5<FITID>A1<NAME>Pellam &amp; Voss<MEMO>
</STMTTRN>
<STMTTRN><TRNTYPE>XFER<DTPOSTED>20250110<TRNAMT>-1250,00<FITID>A2<NAME>AT&T<BANKACCTTO><ACCTID>9020</BANKACCTTO><MEMO>Bill</STMTTRN>
</BANKTRANLIST>
<LEDGERBAL><BALAMT>100.00<DTASOF>20250131</LEDGERBAL><AVAILBAL><BALAMT>5.00<DTASOF>20250131</AVAILBAL>
</STMTRS></STMTTRNRS></BANKMSGSRSV1>
<CREDITCARDMSGSRSV1><CCSTMTTRNRS><CCSTMTRS><CURDEF>CAD<CCACCTFROM><ACCTID>5500</CCACCTFROM><BANKTRANLIST>
<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>20250120<TRNAMT>40.00<FITID>A1<NAME>Refund</STMTTRN>
</BANKTRANLIST></CCSTMTRS></CCSTMTTRNRS></CREDITCARDMSGSRSV1></OFX>
`;
  const XML = `<?xml version="1.0"?><?OFX OFXHEADER="200"?>${SGML.slice(SGML.indexOf('<OFX>'))}`
    .replaceAll(/<(\w+)>([^<\n]+)/g, '<$1>$2</$1>')
    .replace('<MEMO>\n', '<MEMO/>\n');

  test.each([
    ['SGML', SGML],
    ['XML', XML],
  ])('%s gives each account its rows', async (_, text) => {
    const result = statement(await read(text, {}, 'export.qfx'));
    expect(result.transactions).toMatchObject([
      {
        date: '2025-01-04',
        amount: '-12.50',
        description: 'Pellam & Voss',
        currency: 'USD',
        accountNumber: '4417',
        bankId: 'A1',
      },
      {
        date: '2025-01-10',
        amount: '-1250.00',
        description: 'AT&T Bill',
        currency: 'USD',
        accountNumber: '4417',
        bankId: 'A2',
      },
      {
        date: '2025-01-20',
        amount: '40.00',
        description: 'Refund',
        currency: 'CAD',
        accountNumber: '5500',
        bankId: 'A1',
      },
    ]);
    expect(result.reconciliations[0]).toMatchObject({ opening: '1362.50', closing: '100.00' });
  });

  test('a bad amount or a missing end holds the file back', async () => {
    expect((await read(SGML.replace('-12.5', 'twelve'))).problem).toMatchObject({
      code: 'unreadable-amount',
      line: 7,
    });
    expect((await read(SGML.slice(0, 400))).problem.code).toBe('truncated');
  });
});

test.each([
  ['%PDF-1.7\n', 'may.pdf', 'PDF'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'may.xls', '.xls'],
  ['<html><table></table></html>', 'may.xls', 'web page'],
  ['!Type:Bank\nD1/2/2025\n', 'may.txt', 'QIF'],
])('%j says what to download instead', async (content, name, form) => {
  expect((await read(content, {}, name)).problem).toMatchObject({
    code: 'unsupported-format',
    message: expect.stringContaining(form),
    hint: expect.stringContaining('CSV'),
  });
});
