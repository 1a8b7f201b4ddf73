import type {
  AccountSummary,
  StatementDetail,
  StatementsOverview,
} from '../../../../shared/api/statements.ts';
import type { ReadingChoices } from '../../../../shared/bank-reading.ts';
import type { PipelineConfig } from '../../../../shared/config/pipeline.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { withLock, WRITE_LOCK } from '../../lake/lock.ts';
import type { Observer } from '../../run/run-context.ts';
import { byDays, coverageOf } from './coverage.ts';
import { decideReading, subjectOf, type Witness } from './decide-reading.ts';
import { keptLines, summaryOf, toPreview } from './describe-statement.ts';
import { type Ledger, openLedger, saveRegister } from './ledger.ts';
import { ReadingCache } from './reading-cache.ts';
import { keepOnly, type Kept, type Place, rawPath, readRegister } from './register.ts';
import { correctionKey, correctionOf, toChoices } from './user-choices.ts';

interface InSource extends Place {
  config: PipelineConfig;
}

interface OfStatement extends InSource {
  id: string;
}

function find(statements: Iterable<Kept>, id: string): Kept {
  const kept = [...statements].find((each) => each.id === id);
  if (kept) return kept;
  throw new ProblemError({
    code: 'not-found',
    message: `There is no statement ${id}.`,
    hint: 'It may have been forgotten.',
  });
}

function accountsOf({ place, accounts, outcomes }: Ledger): AccountSummary[] {
  return accounts.map(({ name, sections }) => ({
    source: place.source.id,
    name,
    transactions: sections
      .flatMap(({ statement, entries }) => entries.map(({ row }) => outcomes.get(statement)!.get(row)!))
      .filter(({ fate }) => fate === 'transaction').length,
    statements: [...new Set(sections.toSorted(byDays).map(({ statement }) => statement))],
    ...coverageOf(sections),
  }));
}

export async function overviewOfSource(input: InSource, observer: Observer): Promise<StatementsOverview> {
  const ledger = await openLedger(input, input.config, observer);
  const { seen, forgotten } = ledger.register;
  return {
    statements: [...ledger.results.keys()].map((kept) => summaryOf(ledger, kept)),
    accounts: accountsOf(ledger),
    forgotten: Object.entries(seen)
      .filter(([, { hash, statement }]) => !statement && forgotten.includes(hash))
      .map(([path]) => ({ source: input.source.id, file: rawPath(input, path) })),
  };
}

export async function statementDetail(
  input: OfStatement & { fate?: string; offset: number; limit?: number },
  observer: Observer,
): Promise<StatementDetail> {
  const ledger = await openLedger(input, input.config, observer);
  const kept = find(ledger.results.keys(), input.id);
  const all = keptLines(ledger, kept, ledger.cache.bytesOf(kept));
  const lines = all.filter(({ fate }) => fate === (input.fate ?? fate));
  return {
    summary: summaryOf(ledger, kept),
    result: toPreview(ledger.results.get(kept)!),
    corrected: toChoices(correctionOf(input.source, kept)),
    lines: lines.slice(input.offset).slice(0, input.limit),
    total: lines.length,
  };
}

/** The statement as a run would read it if `choices` were its corrections, and where such choices are saved. */
export async function tryReading(input: OfStatement & { choices?: ReadingChoices }, observer: Observer) {
  const { results } = await openLedger(input, input.config, observer);
  const kept = find(results.keys(), input.id);
  const witnesses = [...results].flatMap(([other, result]): Witness[] =>
    other !== kept && result.kind === 'read'
      ? [{ decided: other.decided!, account: subjectOf(other, result).account }]
      : [],
  );
  const key = correctionKey(kept);
  const source = input.choices ? { ...input.source, statements: { [key]: input.choices } } : input.source;
  const result = await decideReading(source, kept, new ReadingCache(input), witnesses);
  return {
    key,
    result: toPreview(result),
    subject: result.kind === 'refused' ? undefined : subjectOf(kept, result),
  };
}

/** What a change to an account must mention in pipeline.json. */
export async function accountKeys(input: InSource, observer: Observer) {
  const { accounts, register } = await openLedger(input, input.config, observer);
  return accounts.map(({ name, keys, sections }) => ({
    name,
    keys,
    statements: register.statements
      .filter((kept) => sections.some(({ statement }) => statement === kept.id))
      .map((kept) => ({
        id: kept.id,
        key: correctionKey(kept),
        isWhole: Object.keys(kept.accounts).length === 1,
      })),
  }));
}

/** Deletes Tarn's copy and all that it knows of the statement. Gives the key of its choices in pipeline.json. */
export function forgetStatement(input: Place & { id: string }, { signal }: Observer): Promise<string> {
  return withLock(input.lake, WRITE_LOCK, signal, () => {
    const register = readRegister(input);
    const kept = find(register.statements, input.id);
    keepOnly(
      register,
      register.statements.filter((other) => other !== kept),
    );
    register.forgotten.push(kept.hash);
    if (kept.decided) for (const other of register.statements) other.fixed = true;
    saveRegister(input, register);
    return correctionKey(kept);
  });
}

/** Makes the next run meet a forgotten file as a new one. */
export function recallStatement(input: Place & { file: string }, { signal }: Observer): Promise<void> {
  return withLock(input.lake, WRITE_LOCK, signal, () => {
    const register = readRegister(input);
    const sightings = Object.entries(register.seen).filter(([, { statement }]) => !statement);
    const hash = sightings.find(([path]) => rawPath(input, path) === input.file)?.[1].hash;
    if (!hash)
      throw new ProblemError({ code: 'not-found', message: `${input.file} is not a forgotten file.` });
    register.forgotten = register.forgotten.filter((other) => other !== hash);
    for (const [path, sighting] of sightings) if (sighting.hash === hash) delete register.seen[path];
    saveRegister(input, register);
  });
}
