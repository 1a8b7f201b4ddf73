import { existsSync } from 'node:fs';
import { counted } from '../../../../shared/counted.ts';
import type { Ranked, SourceFile } from '../../read/source-reader.ts';
import type { Manifest, Part } from '../../write/manifest.ts';
import { damagedParts, originsPath } from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import type { MappingJob } from './job.ts';
import { lostBeside, lostTo } from './lost-rows.ts';
import { type Derivation, derivationFrom } from './recipe.ts';
import type { FileState, HeldFiles, MappingState } from './state.ts';

/** What a mapping has to do, going by fingerprints alone. */
export interface Changes {
  /** In words, or undefined when there is nothing to do. */
  reason?: string;
  rebuild?: true;
  /** A quicker way than the rebuild, for a change of config that needs none of the files. */
  derivation?: Derivation;
  /** The parts to build on, and the files whose rows in them still hold. A rebuild has none. */
  parts: Part[];
  standing: Record<string, FileState>;
  /** New and changed files. */
  fresh: Ranked<SourceFile>[];
  /** Changed and removed files, whose old rows go. */
  gone: Set<string>;
  /** Unchanged files that may have lost rows to those that go, and so get them back. */
  spare: Ranked<SourceFile>[];
}

function rebuildReason(
  run: RunContext,
  job: MappingJob,
  previous: Manifest<MappingState> | undefined,
): string | undefined {
  const state = previous?.writers[job.mapping.id];
  if (!previous || !state) return 'first build';
  if (run.full) return 'a full rebuild was asked for';
  if (damagedParts(run.lake, previous).some(({ writer }) => writer === job.mapping.id))
    return 'a file of the table was missing or damaged';
  if (!previous.parts.every((part) => existsSync(originsPath(run.lake, previous, part))))
    return "the rows' origins were missing";
  return undefined;
}

export function findChanges(
  run: RunContext,
  job: MappingJob,
  previous: Manifest<MappingState> | undefined,
  listed: Ranked<SourceFile>[],
  stillHeld: HeldFiles['files'],
): Changes {
  const files = listed.filter(({ path }) => !(path in stillHeld));
  const rebuild = (reason: string): Changes => ({
    reason,
    rebuild: true,
    parts: [],
    standing: {},
    fresh: files,
    gone: new Set(),
    spare: [],
  });
  const why = rebuildReason(run, job, previous);
  if (why) return rebuild(why);

  const { files: known, signature, recipe } = previous!.writers[job.mapping.id]!;
  const parts = previous!.parts.filter(({ writer }) => writer === job.mapping.id);
  const isFresh = ({ path, fingerprint }: SourceFile) => known[path]?.fingerprint !== fingerprint;
  const fresh = files.filter(isFresh);
  const unchanged = files.filter((file) => !isFresh(file));
  const standing = Object.fromEntries(unchanged.map(({ path }) => [path, known[path]!]));
  const gone = new Set(Object.keys(known).filter((path) => !(path in standing)));

  const changed = fresh.filter(({ path }) => gone.has(path)).length;
  const tally = { new: fresh.length - changed, changed, removed: gone.size - changed };
  const reason =
    Object.entries(tally)
      .flatMap(([what, count]) => (count > 0 ? counted(count, `${what} file`) : []))
      .join(', ') || undefined;
  if (signature !== job.signature) {
    return { ...rebuild('its config changed'), derivation: reason ? undefined : derivationFrom(recipe, job) };
  }
  if (reason && job.needsAllRows) return rebuild(reason);
  const spare =
    gone.size > 0 && job.dedupKeys.length > 0
      ? unchanged.filter(job.dedupIsLocal ? lostBeside(gone, known, parts) : lostTo(gone, known))
      : [];
  return { reason, parts, standing, fresh, gone, spare };
}
