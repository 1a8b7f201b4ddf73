import { readFileSync } from 'node:fs';
import type { BankTransaction } from '../../../../shared/bank-reading.ts';
import type { Source } from '../../../../shared/config/source.ts';
import { type Problem, ProblemError, toProblem } from '../../../../shared/problem.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import { readCache, writeCache } from '../../lake/cache.ts';
import { isMissing } from '../../lake/json-file.ts';
import type { RunContext } from '../../run/run-context.ts';
import { timeUntilStill } from '../../run/sources.ts';
import { readStatement, STATEMENT_EXTENSIONS } from '../bank/read-statement.ts';
import { listFiles, type RawFile } from '../list-files.ts';
import { loadRows } from '../load-rows.ts';
import type { SourceFile, SourceReader } from '../source-reader.ts';
import type { Ledger } from './ledger.ts';
import { cacheKey } from './reading-cache.ts';
import {
  copyPath,
  followRenamedSource,
  type Kept,
  type Place,
  rawPath,
  readRegister,
  type Register,
} from './register.ts';
import type { Outcome } from './settle.ts';
import { type Arrival, Intake } from './take-in.ts';
import { citedIds } from './transaction-ids.ts';

interface StatementFile extends SourceFile {
  statement?: string;
  /** A further file in the folder with that statement's bytes: all its rows are there already. */
  isRepeat?: boolean;
  /** In place of a statement, for a file that is held back but may still be growing. */
  problem?: Problem;
}

interface Shares {
  files: StatementFile[];
  problems: Problem[];
}

const WARMING_STATEMENTS = 2;
const WARMING_BYTES = 100_000;

/** The ledger that a run's `list` worked out, for its `load`. */
const ledgers = new WeakMap<RunContext, Map<string, Ledger>>();

/** Each source's last ledger and the files that it gave, so that a new rule need not settle it again. */
const lastLedgers = new Map<string, { ledger: Ledger; files: Set<string> }>();

const sourceKey = ({ lake, slug, source }: Place) => JSON.stringify([lake, slug, source.id]);
const fileKey = ({ statement, fingerprint }: StatementFile) => `${statement} ${fingerprint}`;

const placeOf = (source: Source, { lake, slug }: RunContext): Place => ({ lake, slug, source });

/** A row in the source's columns. */
const valuesOf = (row: BankTransaction, { account, id }: Outcome) => [
  row.date,
  row.description,
  row.amount,
  row.currency,
  account,
  row.balance,
  row.bankId,
  id,
];

/** The rows that a statement puts in the table, in the order of its file. */
function rowsOf({ results, outcomes, register }: Ledger, statement: string) {
  const result = results.get(register.statements.find(({ id }) => id === statement)!);
  const transactions = result?.kind === 'read' ? result.transactions : [];
  return transactions.flatMap((row) => {
    const outcome = outcomes.get(statement)!.get(row)!;
    return outcome.fate === 'transaction' ? [{ line: row.line, values: valuesOf(row, outcome) }] : [];
  });
}

function readArrivals(register: Register, files: RawFile[]): { arrivals: Arrival[]; problems: Problem[] } {
  const arrivals: Arrival[] = [];
  const problems: Problem[] = [];
  for (const { name, path, hash, absolutePath } of files) {
    const sighting = register.seen[name];
    if (sighting?.fingerprint === hash && !sighting.gone) continue;
    try {
      arrivals.push({ path: name, fingerprint: hash, bytes: readFileSync(absolutePath) });
    } catch (error) {
      if (isMissing(error)) continue;
      problems.push({
        code: 'unreadable-file',
        message: `The file cannot be opened: ${toProblem(error).message}`,
        file: path,
      });
    }
  }
  return { arrivals, problems };
}

/** Changes whenever the statement's rows in the table do, without going through their values. */
function fingerprintOf({ outcomes }: Ledger, { id, hash, name, decided }: Kept): string {
  const counted = [...outcomes.get(id)!].filter(([, { fate }]) => fate === 'transaction');
  const rows = counted.map(([{ line }, outcome]) => `${line} ${outcome.id} ${outcome.account}`);
  return cacheKey(hash, name, decided?.reading, rows);
}

function filesOf(ledger: Ledger): StatementFile[] {
  const { place, register, results } = ledger;
  const sightings = Map.groupBy(Object.entries(register.seen), ([, { statement }]) => statement);
  return [...results].flatMap(([kept, result]) => {
    if (result.kind !== 'read') return [];
    const repeats = (sightings.get(kept.id) ?? [])
      .filter(([path, { gone }]) => !gone && path !== kept.path)
      .map(([path]) => ({
        path: rawPath(place, path),
        fingerprint: kept.hash,
        statement: kept.id,
        isRepeat: true,
      }));
    const fingerprint = fingerprintOf(ledger, kept);
    return [{ path: copyPath(place, kept), fingerprint, statement: kept.id }, ...repeats];
  });
}

async function ledgerFor(source: Source, run: RunContext, intake?: Intake): Promise<Ledger> {
  const known = ledgers.get(run) ?? new Map<string, Ledger>();
  ledgers.set(run, known);
  if (intake || !known.has(source.id)) {
    const { openLedger } = await import('./ledger.ts');
    known.set(source.id, await openLedger(placeOf(source, run), run.config, run, intake));
  }
  return known.get(source.id)!;
}

/** Gives the ledger's files. */
function remember(ledger: Ledger): StatementFile[] {
  const files = filesOf(ledger);
  lastLedgers.set(sourceKey(ledger.place), { ledger, files: new Set(files.map(fileKey)) });
  return files;
}

/** A ledger that has these files' rows: the last one, if it gave the same fingerprints. */
async function ledgerWith(files: readonly StatementFile[], source: Source, run: RunContext): Promise<Ledger> {
  const last = lastLedgers.get(sourceKey(placeOf(source, run)));
  if (last && files.every((file) => !file.statement || last.files.has(fileKey(file)))) return last.ledger;
  const ledger = await ledgerFor(source, run);
  remember(ledger);
  return ledger;
}

/** Does at launch, and in memory only, what the first file dropped would otherwise wait for. */
async function warmUp(source: Source, run: RunContext): Promise<void> {
  const ledger = await ledgerFor(source, run);
  remember(ledger);
  for (const kept of ledger.register.statements.slice(-WARMING_STATEMENTS)) {
    const bytes = kept.size < WARMING_BYTES && ledger.cache.bytesOf(kept);
    if (bytes) await readStatement(bytes, kept.name);
  }
}

async function settleShares(source: Source, run: RunContext, intake: Intake): Promise<Shares> {
  const { problemOf, saveLedger } = await import('./ledger.ts');
  const ledger = await ledgerFor(source, run, intake);
  const held = [...ledger.results].flatMap(([kept, result]) => {
    const problem = problemOf(ledger.place, kept, result);
    // Leaving out a statement that counted would take its rows out of the table.
    if (problem && kept.decided) throw new ProblemError(problem);
    return problem ?? [];
  });
  if (!run.preview) await saveLedger(ledger);
  return { files: remember(ledger), problems: held };
}

/** Leaves it to `load` to hold back a file that was only just written, so that the run looks again before it reports. */
function deferGrowing(shares: Shares, raw: RawFile[], source: Source, run: RunContext): Shares {
  const growing = raw.flatMap((file) => {
    const { path, fingerprint, modifiedAt } = file;
    const problem = timeUntilStill([file]) > 0 && shares.problems.find((one) => one.file === path);
    return problem ? [{ path, fingerprint, modifiedAt, problem }] : [];
  });
  if (growing.length === 0 || run.preview) return shares;
  // What a run that was asked for has reported, the watcher's look at the same file must not take back.
  const cacheName = ['reported', run.slug, source.id];
  if (run.trigger !== 'watch') {
    writeCache(
      run.lake,
      cacheName,
      growing.map(({ fingerprint }) => fingerprint),
    );
    return shares;
  }
  const reported = readCache<string[]>(run.lake, cacheName) ?? [];
  const deferred = growing.filter(({ fingerprint }) => !reported.includes(fingerprint));
  return {
    files: [...shares.files, ...deferred],
    problems: shares.problems.filter((problem) => !deferred.some((file) => file.problem === problem)),
  };
}

/** The `bank_statement` source: its files are the kept statements, each with the rows that no earlier one has. */
export const statementReader: SourceReader<StatementFile> = {
  async list(source, run) {
    const place = placeOf(source, run);
    const listing = await listFiles(source, run, STATEMENT_EXTENSIONS);
    if (listing.missing) return { files: [], problems: [], missing: true };
    if (!run.preview) followRenamedSource(place, run.config);

    const register = readRegister(place);
    const { arrivals, problems: unreadable } = readArrivals(register, listing.files);
    const intake = new Intake(source, register);
    intake.take(new Set(listing.files.map(({ name }) => name)), arrivals);

    const cacheName = ['shares', run.slug, source.id];
    const keyNow = () => cacheKey(source, register, [...citedIds(run.config)]);
    let shares = readCache<Shares & { key: string }>(run.lake, cacheName);
    if (run.full || arrivals.length > 0 || shares?.key !== keyNow()) {
      shares = { ...(await settleShares(source, run, intake)), key: keyNow() };
      if (!run.preview) writeCache(run.lake, cacheName, shares);
    } else if (run.trigger === 'start' && !lastLedgers.has(sourceKey(place))) {
      await warmUp(source, run);
    }
    const { files, problems } = deferGrowing(shares, listing.files, source, run);
    return { files, problems: [...listing.problems, ...unreadable, ...problems] };
  },

  async load(source, files, run) {
    const ledger = await ledgerWith(files, source, run);
    const duplicates = new Map<string, number>();
    const rows = files.flatMap(({ path, rank, statement, isRepeat }) => {
      if (!statement) return [];
      const own = isRepeat ? [] : rowsOf(ledger, statement);
      duplicates.set(path, ledger.outcomes.get(statement)!.size - own.length);
      return own.map((row) => ({ ...row, rank }));
    });
    const held = new Map(files.flatMap(({ path, problem }) => (problem ? [[path, problem]] : [])));
    return { sql: await loadRows(run, sourceColumns(source), rows), held, duplicates };
  },
};
