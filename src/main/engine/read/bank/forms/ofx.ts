import { Parser } from 'htmlparser2';
import type {
  BankTransaction,
  LineFate,
  ReadingChoices,
  Statement,
} from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { formatMoney, scanAmount, toMoney } from '../../text/amounts.ts';
import { daysBetween, scanDate } from '../../text/dates.ts';
import { splitLines } from '../../text/records.ts';
import { chainBalances, type Link, toReconciliation } from '../rows/balances.ts';
import { joinDescription } from '../rows/descriptions.ts';
import { withUniqueIds } from '../rows/transactions.ts';
import { notAStatement } from '../table/grid.ts';
import { sole, trend } from '../tally.ts';
import { statesBalance } from '../words/labels.ts';

/** A statement or a transaction. Fields of nested aggregates are named with them, as `LEDGERBAL.BALAMT`. */
interface Block {
  tag: string;
  line: number;
  endLine: number;
  fields: Map<string, string>;
  children: Block[];
}

const STATEMENTS = new Set(['STMTRS', 'CCSTMTRS', 'INVSTMTRS']);
const TRANSACTIONS = new Set(['STMTTRN', 'STMTTRNP']);
const AGGREGATES = new Set(['LEDGERBAL', 'AVAILBAL', 'CURRENCY', 'ORIGCURRENCY', 'BANKACCTTO', 'CCACCTTO']);
const SPENDING_TYPES = new Set([
  'DEBIT',
  'POS',
  'FEE',
  'SRVCHG',
  'CHECK',
  'DIRECTDEBIT',
  'CASH',
  'ATM',
  'REPEATPMT',
]);

export function readOfx(text: string, encoding: string, choices: ReadingChoices): Statement {
  const textLines = splitLines(text);
  const statements = parseStatements(textLines);
  if (statements.length === 0) throw notAStatement('it is OFX with no statement in it');
  if (!/<\/OFX>/i.test(text)) {
    throw new ProblemError({
      code: 'truncated',
      message: 'This OFX file ends too early.',
      hint: 'Download it again.',
      line: textLines.length,
    });
  }
  const lines = textLines.map((line): LineFate =>
    line.trim() === '' ? 'empty' : /<BALAMT>/i.test(line) ? 'balance' : 'title',
  );
  const blocks = statements.flatMap(({ children }) => children);
  for (const block of blocks) {
    const fate = fateOf(block);
    lines.fill(fate === 'transaction' ? 'continuation' : fate, block.line - 1, block.endLine);
  }
  for (const block of blocks) if (fateOf(block) === 'transaction') lines[block.line - 1] = 'transaction';
  const sign = choices.sign ?? (isInverted(blocks) ? 'out-positive' : 'out-negative');
  const accounts = statements.map((statement) => readAccount(statement, sign === 'out-negative' ? 1n : -1n));
  const transactions = withUniqueIds(accounts.flatMap((account) => account.transactions));
  const [from, to] = ['DTSTART', 'DTEND'].map((field) =>
    sole(statements.map((block) => dateOf(block, field))),
  );
  return {
    reading: {
      form: 'ofx',
      layout: 'ofx',
      encoding,
      header_line: 0,
      columns: {},
      decimal_mark: '.',
      date_order: 'ymd',
      sign,
      settled: [],
    },
    transactions,
    newestFirst: trend(transactions.map(({ date }) => date)) < 0,
    lines,
    reconciliations: accounts.map(({ reconciliation }) => reconciliation),
    accountNumber: sole(statements.map(({ fields }) => fields.get('ACCTID'))) ?? null,
    period: from && to ? { from, to } : null,
    evidence: ['The file is OFX, which names each field and fixes how dates and amounts are written.'],
    sample: { headers: [], rows: [] },
  };
}

/** In the SGML form only aggregates are closed, so a value belongs to the tag that was opened last. */
function parseStatements(lines: string[]): Block[] {
  const statements: Block[] = [];
  let [line, field, aggregate] = [0, '', ''];
  let transaction: Block | undefined;
  const parser = new Parser(
    {
      onopentagname(name) {
        const tag = name.toUpperCase();
        const block: Block = { tag, line, endLine: line, fields: new Map(), children: [] };
        if (STATEMENTS.has(tag)) statements.push(block);
        if (TRANSACTIONS.has(tag)) statements.at(-1)?.children.push((transaction = block));
        if (AGGREGATES.has(tag)) aggregate = `${tag}.`;
        field = aggregate + tag;
      },
      ontext(value) {
        const fields = (transaction ?? statements.at(-1))?.fields;
        if (field) fields?.set(field, (fields.get(field) ?? '') + value);
      },
      onclosetag(name) {
        const tag = name.toUpperCase();
        field = '';
        if (AGGREGATES.has(tag)) aggregate = '';
        if (!TRANSACTIONS.has(tag) || !transaction) return;
        transaction.endLine = line;
        transaction = undefined;
      },
    },
    { xmlMode: true },
  );
  for (const text of lines) {
    line++;
    parser.write(`${text}\n`);
  }
  parser.end();
  for (const { fields } of statements.flatMap((statement) => [statement, ...statement.children])) {
    for (const [name, value] of fields) fields.set(name, value.trim());
  }
  return statements;
}

function dateOf({ fields }: Block, field: string): string | undefined {
  return scanDate(/^\d{4}-?\d\d-?\d\d/.exec(fields.get(field) ?? '')?.[0] ?? '')?.ymd ?? undefined;
}

function moneyOf({ fields }: Block, field: string): bigint | null {
  const amount = scanAmount(fields.get(field) ?? '');
  return amount && toMoney(amount, /,\d*$/.test(amount.digits) ? ',' : '.');
}

function unreadable(block: Block, field: string, what: 'date' | 'amount'): ProblemError {
  return new ProblemError({
    code: `unreadable-${what}`,
    message: `“${block.fields.get(field) ?? ''}” cannot be read as the ${what} of this transaction.`,
    hint: 'Download the file again, as CSV if the bank offers that.',
    line: block.line,
    column: field,
  });
}

const textOf = ({ fields }: Block) =>
  joinDescription(['NAME', 'EXTDNAME', 'MEMO'].map((field) => fields.get(field) ?? ''));
const typeOf = ({ fields }: Block) => fields.get('TRNTYPE')?.toUpperCase() ?? '';
const isNegative = (block: Block) => (moneyOf(block, 'TRNAMT') ?? 0n) < 0n;

/** Some banks list the day's balance as if it were a transaction. */
function fateOf(block: Block): LineFate {
  if (block.tag !== 'STMTTRN') return 'pending';
  return statesBalance(textOf(block)) ? 'balance' : 'transaction';
}

/** Against the standard, a few cards write their many debits as positive and their few credits as negative. */
function isInverted(blocks: Block[]): boolean {
  const debits = blocks.filter((block) => SPENDING_TYPES.has(typeOf(block)));
  const credits = blocks.filter((block) => !SPENDING_TYPES.has(typeOf(block)));
  return (
    debits.length >= credits.length &&
    credits.length > 0 &&
    credits.every(isNegative) &&
    !debits.some(isNegative)
  );
}

function readAccount(statement: Block, factor: bigint) {
  const accountNumber = statement.fields.get('ACCTID') || null;
  const currency = statement.fields.get('CURDEF') || null;
  const booked = statement.children.filter((block) => fateOf(block) === 'transaction');
  // Against the standard, a few banks leave the sign to the type.
  const unsigned = !booked.some(isNegative);
  const isSpending = (type: string) =>
    SPENDING_TYPES.has(type) || (type === 'PAYMENT' && statement.tag === 'STMTRS');
  const links: Link[] = [];
  const transactions = booked.map((block): BankTransaction => {
    const { line, fields } = block;
    const dates = ['DTUSER', 'DTPOSTED'].flatMap((field) => dateOf(block, field) ?? []);
    const [date] = dates;
    const money = moneyOf(block, 'TRNAMT');
    if (!date) throw unreadable(block, 'DTPOSTED', 'date');
    if (money === null) throw unreadable(block, 'TRNAMT', 'amount');
    const amount = unsigned && isSpending(typeOf(block)) ? -money : money * factor;
    links.push({ line, date, amount, balance: null });
    return {
      line,
      date,
      dates,
      description: textOf(block),
      counterparty: fields.get('NAME') || null,
      amount: formatMoney(amount),
      currency: fields.get('CURRENCY.CURSYM') || currency,
      balance: null,
      bankId: fields.get('FITID') || null,
      accountNumber,
    };
  });
  // The balance is that of the day of the download, which closes the statement only if it ends on that day.
  const [asOf, end] = [dateOf(statement, 'LEDGERBAL.DTASOF'), dateOf(statement, 'DTEND')];
  const balance = moneyOf(statement, 'LEDGERBAL.BALAMT');
  if (asOf && end && Math.abs(daysBetween(end, asOf)) <= 1)
    links.push({ line: statement.line, date: end, amount: 0n, balance, edge: 'closing' });
  return { transactions, reconciliation: toReconciliation(chainBalances(links), accountNumber, currency) };
}
