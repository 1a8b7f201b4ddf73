import { currencyOf } from '../../text/currencies.ts';
import { scanDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { best, commonest, count } from '../tally.ts';
import { DATE_ROLES, headerMatches, mayName, MONEY_ROLES, TEXT_ROLES } from '../words/header-roles.ts';
import { labelOf } from '../words/labels.ts';
import { filledCells, isDate, isEmpty, isValue, looksLikeTransaction, type Row } from './grid.ts';

/** One run of rows under a header, up to the next header. */
export interface Section {
  /** The rows between the table before and this header. */
  titles: Row[];
  headerRows: Row[];
  body: Row[];
}

/** The sections of a file that share a header. */
export interface Table {
  /** Empty in a file without a header. */
  headers: string[];
  sections: Section[];
  /** The rows that look like transactions. Detection rests on these. */
  data: Row[];
  /** In a file without a header: a first or last row that has a date and a number, but is about the statement. */
  summaries: Row[];
}

export interface FoundTables {
  main: Table;
  /** Further tables of transactions, such as the card's beside the current account's. */
  others: Table[];
}

export const MOST_TITLES = 60;
const HEADER_SEARCH_ROWS = 200;

export function findTables(rows: Row[], headerLine: number | undefined): FoundTables | undefined {
  if (headerLine === 0) return headerless(rows);
  const given = rows.find((row) => row.line === headerLine);
  const named = namedHeaders(rows);
  const header = given ?? (named.length === 0 ? unknownHeader(rows) : undefined);
  if (!header && named.length === 0) return headerless(rows);
  const repeats = header
    ? rows.filter((row) => row.cells[0] === header.cells[0] && sameCells(row, header))
    : [];
  const starts = [...new Set([...named, ...repeats])].sort((a, b) => a.line - b.line);
  const tables = tablesUnder(starts, rows);
  const main = header
    ? tables.find((table) => table.sections.some((section) => section.headerRows.includes(header)))
    : best(
        tables.filter(({ headers }) => !isBalanceList(headers)),
        (table) => table.data.length * (hasText(table) ? 4 : 1) + table.headers.length / 1000,
      );
  if (!main) return undefined;
  return { main, others: tables.filter((table) => table !== main && holdsTransactions(table)) };
}

const hasText = ({ headers }: Table) => headers.some((header) => mayName(header, [...TEXT_ROLES, 'type']));

function isBalanceList(headers: string[]): boolean {
  return !headers.some((header) => mayName(header, MONEY_ROLES)) && count(headers, Boolean) < 4;
}

function holdsTransactions(table: Table): boolean {
  const money = table.headers.some((header) => mayName(header, MONEY_ROLES));
  const foreign = table.headers.some((header) => headerMatches(header)[0]?.role === 'not_bank');
  return money && !foreign && table.data.length > 0 && hasText(table);
}

function sameCells(a: Row, b: Row): boolean {
  return filledCells(a).join() === filledCells(b).join();
}

function isAllWords(row: Row): boolean {
  return !row.cells.some(isValue) && filledCells(row).length >= 2;
}

/** Rows that name a date and, in another cell, money. */
function namedHeaders(rows: Row[]): Row[] {
  return rows.filter((row, index) => {
    if (!isAllWords(row)) return false;
    if (index > HEADER_SEARCH_ROWS && !rows.slice(index + 1, index + 4).some(looksLikeTransaction))
      return false;
    const cells = filledCells(row);
    const date = cells.findIndex((cell) => mayName(cell, DATE_ROLES));
    const money = cells.some((cell, at) => at !== date && mayName(cell, [...MONEY_ROLES, 'balance']));
    return date !== -1 && money && cells.some((cell) => headerMatches(cell)[0]?.exact);
  });
}

/** A row of words over the first transaction is a header in words that the vocabulary lacks. */
function unknownHeader(rows: Row[]): Row | undefined {
  const first = rows.findIndex(looksLikeTransaction);
  if (first === -1) return undefined;
  const width = filledCells(rows[first]!).length;
  const above = rows.slice(0, first).filter((row) => !isEmpty(row));
  const isTitle = ({ cells }: Row) => cells.some((cell) => /: *\d/.test(cell));
  return above
    .slice(-3)
    .findLast((row) => isAllWords(row) && !isTitle(row) && filledCells(row).length >= width * 0.75);
}

function headerless(rows: Row[]): FoundTables | undefined {
  const candidates = rows.filter(looksLikeTransaction);
  const dateIndex = commonest(candidates.map((row) => row.cells.findIndex(isDate)));
  if (dateIndex === undefined) return undefined;
  const dated = candidates.filter((row) => isDate(row.cells[dateIndex] ?? ''));
  const summaries = findSummaries(dated, dateIndex);
  const data = dated.filter((row) => !summaries.includes(row));
  return {
    main: { headers: [], sections: [{ titles: [], headerRows: [], body: rows }], data, summaries },
    others: [],
  };
}

const hasWords = ({ cells }: Row) => cells.some((cell) => /\p{L}{3}/u.test(cell) && !isValue(cell));
const hasCurrency = ({ cells }: Row) => cells.some((cell) => currencyOf(cell));

/** One oddity may be chance. Two mark a row of another kind, such as the account's number with its balance. */
function findSummaries(dated: Row[], dateIndex: number): Row[] {
  const traits = [
    hasWords,
    hasCurrency,
    ({ cells }: Row) => cells.length,
    ({ cells }: Row) => /^\d{4}/.test(cells[dateIndex]!),
  ];
  const edges = dated.length < 2 ? [] : [dated[0]!, dated.at(-1)!];
  return edges.filter((row) => {
    const others = dated.length > 2 ? dated.slice(1, -1) : dated.filter((other) => other !== row);
    const oddities = count(traits, (trait) => others.every((other) => trait(other) !== trait(row)));
    return oddities >= 2 && (dated.length > 2 || !hasWords(row) || hasCurrency(row));
  });
}

function tablesUnder(starts: Row[], rows: Row[]): Table[] {
  const tables = new Map<string, Table>();
  const positions = new Map(rows.map((row, index) => [row, index]));
  starts.forEach((start, index) => {
    const next = starts[index + 1];
    const body = rows.slice(positions.get(start)! + 1, next && positions.get(next));
    const headerRows = body[0] && continuesHeader(body[0]) ? [start, body.shift()!] : [start];
    const headers = joinHeaderRows(headerRows);
    const key = headers.map(fold).join();
    const table = tables.get(key) ?? { headers, sections: [], data: [], summaries: [] };
    tables.set(key, table);
    table.sections.push({ titles: titlesAbove(rows, positions.get(start)!), headerRows, body });
    const dateIndexes = headers.flatMap((header, at) => (mayName(header, DATE_ROLES) ? [at] : []));
    for (const row of body) {
      const dated = dateIndexes.some((at) => scanDate(row.cells[at] ?? ''));
      if (dated ? filledCells(row).length > 1 : looksLikeTransaction(row)) table.data.push(row);
    }
  });
  return [...tables.values()];
}

function titlesAbove(rows: Row[], headerIndex: number): Row[] {
  const width = rows[headerIndex]!.cells.length;
  const above = rows.slice(Math.max(0, headerIndex - MOST_TITLES), headerIndex);
  const isLabelled = (row: Row) => row.cells.some(labelOf);
  const lastOfTable = above.findLastIndex(
    (row) => row.cells.length >= width - 1 && looksLikeTransaction(row) && !isLabelled(row),
  );
  const between = above.slice(lastOfTable + 1).filter((row) => !isEmpty(row));
  // The balances that follow a table are its own, not the next one's.
  const start = lastOfTable === -1 ? 0 : between.findIndex((row) => !isLabelled(row));
  return start === -1 ? [] : between.slice(start);
}

/** A second line of names, as when `Amount` stands over `Debit` and `Credit`. */
function continuesHeader(row: Row): boolean {
  return isAllWords(row) && count(row.cells, (cell) => headerMatches(cell)[0]?.exact) >= 2;
}

function joinHeaderRows(headerRows: Row[]): string[] {
  const width = Math.max(...headerRows.map((row) => row.cells.findLastIndex(Boolean) + 1));
  return Array.from({ length: width }, (_, index) =>
    headerRows
      .map((row) => row.cells[index] ?? '')
      .join(' ')
      .replaceAll(/\s+/g, ' ')
      .trim(),
  );
}
