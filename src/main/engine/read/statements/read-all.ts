import type { Question, StatementResult } from '../../../../shared/bank-reading.ts';
import type { Source } from '../../../../shared/config/source.ts';
import { pace } from '../../run/pace.ts';
import type { Observer } from '../../run/run-context.ts';
import { decideReading, subjectOf, type Witness } from './decide-reading.ts';
import type { ReadingCache } from './reading-cache.ts';
import { isPresent, keepOnly, type Kept, type Register } from './register.ts';
import type { Extension } from './take-in.ts';
import { isSkipped } from './user-choices.ts';

export type Results = Map<Kept, StatementResult>;

/** Whether the file that took a held-back one's place is that file put right, or has nothing to do with it. */
function makesMoot(question: Question, successor: StatementResult): boolean {
  if (successor.kind !== 'read') return false;
  const sizes = new Set(successor.transactions.map((row) => Math.abs(Number(row.amount))));
  const sample = question.options[0]?.rows ?? [];
  return (
    successor.reading.layout !== question.layout ||
    sample.every((row) => sizes.has(Math.abs(Number(row.amount))))
  );
}

/** A held-back file goes when the user removes it, but one that was only overwritten still waits for its answer. */
function stillWaits(kept: Kept, register: Register, results: Results): boolean {
  const result = results.get(kept);
  if (!result || isPresent(register, kept)) return true;
  const successors = [...results].filter(([other]) => other.replaces.includes(kept.id));
  return (
    result.kind === 'question' &&
    successors.some(([other]) => other.decided || isPresent(register, other)) &&
    !successors.some(([, successor]) => makesMoot(result.question, successor))
  );
}

/** Reads every statement, and leaves in the register those that count, in their order, and those that wait. */
export async function readAll(
  source: Source,
  register: Register,
  cache: ReadingCache,
  extensions: Extension[],
  { signal, progress }: Pick<Observer, 'signal' | 'progress'>,
): Promise<Results> {
  const results: Results = new Map();
  const witnesses: Witness[] = [];
  const counted = register.statements.filter((kept) => kept.decided);
  const waiting = register.statements.filter((kept) => !kept.decided);
  const dropped = new Set(extensions.map(({ earlier }) => earlier));

  async function read(kept: Kept): Promise<void> {
    if (dropped.has(kept) || isSkipped(source, register, kept)) return;
    const isNew = !kept.decided;
    const result = await decideReading(source, kept, cache, witnesses);
    results.set(kept, result);
    if (result.kind !== 'read') return;
    const { layout, account } = subjectOf(kept, result);
    witnesses.push({ decided: kept.decided!, account });
    if (!isNew) return;
    counted.push(kept);
    for (const [other, theirs] of results) {
      if (!other.decided && subjectOf(other, theirs).layout === layout) await read(other);
    }
  }

  for (const kept of counted) await read(kept);
  for (const [index, kept] of waiting.entries()) {
    const overwritten = register.statements.some((other) => other.replaces.includes(kept.id));
    if (isPresent(register, kept) || isSkipped(source, register, kept)) await read(kept);
    else if (overwritten && cache.hasCopy(kept)) await read(kept);
    else dropped.add(kept);
    progress({ stage: 'Reading statements', fraction: (index + 1) / waiting.length });
    await pace(signal);
  }
  // A whole statement is not lost because something unreadable was added to its file.
  for (const { earlier, later, unfinished } of extensions) {
    if (unfinished || !earlier.decided || results.get(later)?.kind !== 'refused') continue;
    dropped.delete(earlier);
    await read(earlier);
  }

  const held = waiting.filter((kept) => !kept.decided && stillWaits(kept, register, results));
  keepOnly(
    register,
    [...counted, ...held].filter((kept) => !dropped.has(kept)),
  );
  return new Map(
    register.statements.flatMap((kept) => (results.has(kept) ? [[kept, results.get(kept)!]] : [])),
  );
}
