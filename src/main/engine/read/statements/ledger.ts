import { rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Question, StatementResult } from '../../../../shared/bank-reading.ts';
import type { PipelineConfig } from '../../../../shared/config/pipeline.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { answerWord } from '../../../../shared/statement-words.ts';
import type { Observer } from '../../run/run-context.ts';
import { move, stagedPath } from '../../write/file-steps.ts';
import { readAll, type Results } from './read-all.ts';
import { ReadingCache } from './reading-cache.ts';
import {
  copyPath,
  type Kept,
  keptDir,
  type Place,
  rawPath,
  readRegister,
  type Register,
  writeRegister,
} from './register.ts';
import { settle, type Settlement } from './settle.ts';
import type { Intake } from './take-in.ts';
import { citedIds } from './transaction-ids.ts';

/** A source's statements, each read, in its account, and with its share of the transactions. */
export interface Ledger extends Settlement {
  place: Place;
  register: Register;
  results: Results;
  cache: ReadingCache;
}

/** Works the ledger out from what is kept, and from what `intake` has just found. It writes nothing. */
export async function openLedger(
  place: Place,
  config: PipelineConfig,
  observer: Observer,
  intake?: Intake,
): Promise<Ledger> {
  const register = intake?.register ?? readRegister(place);
  const cache = new ReadingCache(place, intake?.fresh);
  const results = await readAll(place.source, register, cache, intake?.extensions ?? [], observer);
  cache.remember();
  return { place, register, results, cache, ...settle(place.source, register, results, citedIds(config)) };
}

/** Copies go in before the register names them and out after it stops, so a crash never leaves it without one. */
export async function saveLedger({ place, register, results, cache }: Ledger): Promise<void> {
  const copying = [...results].filter(([kept, result]) => result.kind !== 'refused' && !cache.hasCopy(kept));
  await Promise.all(
    copying.map(async ([kept]) => {
      const [path, bytes] = [join(place.lake, copyPath(place, kept)), cache.bytesOf(kept)];
      if (!bytes) return;
      const staged = stagedPath(place.lake);
      await writeFile(staged, bytes, { flush: true });
      move(staged, path);
    }),
  );
  saveRegister(place, register);
  cache.store();
}

/** Writes the register if it has changed, and deletes the copies of the statements that have left it. */
export function saveRegister(place: Place, register: Register): void {
  const before = readRegister(place);
  if (JSON.stringify(before) === JSON.stringify(register)) return;
  writeRegister(place, register);
  const remaining = new Set(register.statements.map(({ id }) => id));
  for (const { id } of before.statements) {
    if (!remaining.has(id)) rmSync(join(keptDir(place), id), { recursive: true, force: true });
  }
}

/** The question with the file's own rows read each way. */
export function describeQuestion({ message, options }: Question): string {
  const ways = options.flatMap(({ label, rows }) => [
    `${label}:`,
    ...rows.map(({ date, amount, description }) => `  ${date}  ${amount.padStart(10)}  ${description}`),
  ]);
  return [message, ...ways].join('\n');
}

/** Why a statement is held back, if it is. */
export function problemOf(place: Place, kept: Kept, result: StatementResult): Problem | undefined {
  const file = rawPath(place, kept.path);
  if (result.kind === 'read') return undefined;
  if (result.kind === 'refused') return { ...result.problem, file };
  const { code, options } = result.question;
  const hint = options
    .map((option) => `${option.label}: tarn answer ${kept.id} ${answerWord(option)}`)
    .join('\n');
  return { code, message: describeQuestion(result.question), hint, file };
}
