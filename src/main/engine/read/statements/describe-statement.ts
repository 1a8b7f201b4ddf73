import type {
  Fate,
  ReadingPreview,
  StatementLine,
  StatementSummary,
} from '../../../../shared/api/statements.ts';
import type { BankTransaction, Statement, StatementResult } from '../../../../shared/bank-reading.ts';
import { decode } from '../text/decode.ts';
import { splitLines } from '../text/records.ts';
import { type Ledger, problemOf } from './ledger.ts';
import { isPresent, type Kept, rawPath } from './register.ts';

const PREVIEW_ROWS = 8;

/** One item for each line, or for each transaction where a line holds several. `bytes` adds the lines' text. */
export function linesOf(
  statement: Statement,
  bytes?: Uint8Array,
  fateOf: (row: BankTransaction) => Pick<StatementLine, 'fate' | 'original'> = () => ({
    fate: 'transaction',
  }),
): StatementLine[] {
  const { form, encoding } = statement.reading;
  const texts = bytes && form !== 'xlsx' ? splitLines(decode(bytes, encoding).text) : [];
  const rows = Map.groupBy(statement.transactions, (row) => row.line);
  return statement.lines.flatMap((fate, index): StatementLine[] => {
    const line = index + 1;
    return (
      rows.get(line)?.map((row) => ({ line, row, ...fateOf(row) })) ?? [{ line, fate, text: texts[index] }]
    );
  });
}

export function countFates(lines: StatementLine[]): Partial<Record<Fate, number>> {
  const fates: Partial<Record<Fate, number>> = {};
  for (const { fate } of lines) fates[fate] = (fates[fate] ?? 0) + 1;
  return fates;
}

/** The lines of a kept statement, with what the other statements make of its transactions. */
export function keptLines(ledger: Ledger, kept: Kept, bytes?: Uint8Array): StatementLine[] {
  const result = ledger.results.get(kept);
  if (result?.kind !== 'read') return [];
  const names = new Map(ledger.register.statements.map(({ id, name }) => [id, name]));
  return linesOf(result, bytes, (row) => {
    const { fate, original } = ledger.outcomes.get(kept.id)!.get(row)!;
    return {
      fate,
      original: original && { name: names.get(original.section.statement)!, line: original.row.line },
    };
  });
}

function balancesOf({ reconciliations }: Statement): StatementSummary['balances'] {
  const statuses = reconciliations.map(({ status }) => status);
  return (['broken', 'reconciled'] as const).find((status) => statuses.includes(status)) ?? 'unchecked';
}

export function summaryOf(ledger: Ledger, kept: Kept): StatementSummary {
  const { place, register, outcomes } = ledger;
  const result = ledger.results.get(kept)!;
  const dates = result.kind === 'read' ? result.transactions.map((row) => row.date).sort() : [];
  return {
    source: place.source.id,
    id: kept.id,
    name: kept.path.split('/').at(-1)!,
    file: rawPath(place, kept.path),
    inFolder: isPresent(register, kept),
    accounts: [...new Set([...(outcomes.get(kept.id)?.values() ?? [])].map(({ account }) => account))],
    days: dates.length > 0 ? { from: dates[0]!, to: dates.at(-1)! } : null,
    fates: countFates(keptLines(ledger, kept)),
    balances: result.kind === 'read' ? balancesOf(result) : 'unchecked',
    problem: problemOf(place, kept, result),
    question: result.kind === 'question' ? result.question : undefined,
  };
}

export function toPreview(result: StatementResult): ReadingPreview {
  if (result.kind !== 'read') return result;
  const { lines: _, transactions, ...rest } = result;
  return { ...rest, transactions: transactions.slice(0, PREVIEW_ROWS), total: transactions.length };
}
