import { readFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import type { ReadingPreview, StatementLine } from '../../../shared/api/statements.ts';
import type { Reading, Reconciliation, TableSample } from '../../../shared/bank-reading.ts';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import {
  BALANCE_NAMES,
  DATE_ORDER_NAMES,
  describeFates,
  FATE_NAMES,
  SIGN_NAMES,
} from '../../../shared/statement-words.ts';
import { lakePath } from '../../engine/lake/paths.ts';
import { readStatement } from '../../engine/read/bank/read-statement.ts';
import { countFates, linesOf, toPreview } from '../../engine/read/statements/describe-statement.ts';
import { describeQuestion } from '../../engine/read/statements/ledger.ts';
import { EXIT } from '../exit-code.ts';
import { addPipelineOption, lakeOverview } from '../find-statements.ts';
import { print, printColumns, printJson, printProblem } from '../terminal.ts';
import { lakeOf, withService } from '../with-service.ts';

interface Inspection {
  result: ReadingPreview;
  lines: StatementLine[];
  problem?: Problem;
}

const STATEMENT_ID = /^[0-9a-f]{12}(-\d+)?$/;

/** A statement that the lake keeps is shown as it counts there: with its answers, corrections and duplicates. */
async function inspectKept(command: Command, typed: string): Promise<Inspection | undefined> {
  const path = lakePath(lakeOf(command), resolve(typed));
  if (path.startsWith('..') && !STATEMENT_ID.test(typed)) return undefined;
  return withService(command, async (service) => {
    const { statements } = await lakeOverview(service, command);
    const kept = statements.find(({ id, file, inFolder }) => id === typed || (inFolder && file === path));
    if (!kept) return undefined;
    const { slug, source, id, problem } = kept;
    const { result, lines } = await service.call('statements.get', { slug, source, id });
    return { result, lines, problem };
  });
}

async function inspectFile(file: string): Promise<Inspection> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new ProblemError(
      { code: 'not-found', message: `There is no file ${file} that can be read.` },
      { cause },
    );
  });
  const result = await readStatement(bytes, basename(file));
  if (result.kind === 'read') return { result: toPreview(result), lines: linesOf(result, bytes) };
  if (result.kind === 'refused') return { result, lines: [], problem: { ...result.problem, file } };
  return {
    result,
    lines: [],
    problem: { code: result.question.code, message: describeQuestion(result.question), file },
  };
}

function readingRows(reading: Reading, { headers }: TableSample): string[][] {
  const nameOf = (column: number) => `${column}${headers[column - 1] ? ` "${headers[column - 1]}"` : ''}`;
  const separator = reading.delimiter && `separated by ${JSON.stringify(reading.delimiter)}`;
  return [
    ['Layout', reading.layout],
    ['Form', [reading.form, reading.encoding, separator].filter(Boolean).join(', ')],
    ['Header', reading.header_line > 0 ? `line ${reading.header_line}` : 'none'],
    ['Dates', DATE_ORDER_NAMES[reading.date_order]],
    ['Decimal mark', reading.decimal_mark],
    ['Sign', SIGN_NAMES[reading.sign]],
    ...Object.entries(reading.columns).flatMap(([role, columns]) => {
      const named = [columns ?? []].flat().map(nameOf).join(', ');
      return named ? [[`Column ${role}`, named]] : [];
    }),
  ];
}

function printReconciliation({
  status,
  accountNumber,
  currency,
  opening,
  closing,
  breaks,
}: Reconciliation): void {
  const range = opening !== null && closing !== null && `from ${opening} to ${closing}`;
  print(
    `  ${[BALANCE_NAMES[status], range, currency, accountNumber && `(${accountNumber})`].filter(Boolean).join(' ')}`,
  );
  for (const { line, expected, found } of breaks)
    print(`    line ${line}: expected ${expected}, found ${found}`);
}

const lineRow = ({ line, fate, row, text, original }: StatementLine) => [
  `  ${line}`,
  FATE_NAMES[fate],
  row
    ? `${row.date}  ${row.amount.padStart(12)}  ${row.description}${original ? ` (${original.name}:${original.line})` : ''}`
    : (text ?? ''),
];

function printInspection({ result, lines, problem }: Inspection): void {
  if (result.kind !== 'read') return printProblem(problem!, print);
  const section = (title: string) => ['', title].forEach((line) => print(line));
  printColumns(readingRows(result.reading, result.sample));
  section('Evidence');
  for (const sentence of result.evidence) print(`  ${sentence}`);
  section('Balances');
  result.reconciliations.forEach(printReconciliation);
  section(`Lines: ${describeFates(countFates(lines))}`);
  printColumns(lines.map(lineRow));
}

function toJson({ result, lines, problem }: Inspection) {
  if (result.kind !== 'read') return { ...result, problem };
  const transactions = lines.flatMap(({ row }) => row ?? []);
  return { ...result, transactions, lines: lines.map((line) => ({ ...line, row: undefined })) };
}

export function define(command: Command): void {
  addPipelineOption(command)
    .argument('<file>', "a bank's export, in a lake or not, or the id of a kept statement")
    .option('--json', 'print one object');
  command.action(async (file: string, { json }: { json?: boolean }) => {
    const inspection = (await inspectKept(command, file)) ?? (await inspectFile(file));
    if (json) printJson(toJson(inspection));
    else printInspection(inspection);
    if (inspection.problem) process.exitCode = EXIT.failed;
  });
}
