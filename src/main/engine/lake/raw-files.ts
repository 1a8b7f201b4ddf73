import type { FileState, RawFile } from '../../../shared/api/files.ts';
import type { Problem } from '../../../shared/problem.ts';
import { sourcePrefix } from '../compile/source-columns.ts';
import { ownOptions, sourceFolder, walk } from '../read/list-files.ts';
import { copyPath, type Place, readRegister } from '../read/statements/register.ts';
import { fileStates } from '../run/file-states.ts';
import { loadPipeline } from './pipelines.ts';

const UNSUPPORTED_CODES = new Set(['unsupported-file', 'unsupported-format']);

interface RawFilesRequest {
  lake: string;
  /** The pipelines to look at, each with the problems of its last run. */
  pipelines: { slug: string; problems: Problem[] }[];
  /** Leaves out every other file. */
  only?: string;
}

function stateOf(problems: readonly Problem[], isRead: boolean): FileState {
  if (problems.some(({ code }) => UNSUPPORTED_CODES.has(code))) return 'unsupported';
  if (problems.length > 0) return 'held';
  return isRead ? 'read' : 'waiting';
}

/** A table's rows come from the kept copy of a statement, so only the register knows the file itself. */
function keptCopies(place: Place): Map<string, string | undefined> {
  if (place.source.format !== 'bank_statement') return new Map();
  const { seen, statements } = readRegister(place);
  const copies = new Map(statements.map((kept) => [kept.id, copyPath(place, kept)]));
  return new Map(Object.entries(seen).map(([name, { statement = '' }]) => [name, copies.get(statement)]));
}

/** The files in the pipelines' source folders, and what each pipeline has made of them. */
export function listRawFiles({ lake, pipelines, only }: RawFilesRequest): RawFile[] {
  const files = new Map<string, RawFile>();
  for (const pipeline of pipelines) {
    const { slug } = pipeline;
    const read = fileStates(lake, slug);
    const problemsByFile = Map.groupBy(pipeline.problems, ({ file }) => file);

    for (const source of loadPipeline(lake, slug).config?.source_containers ?? []) {
      const prefix = sourcePrefix(source);
      const copies = keptCopies({ lake, slug, source });
      for (const { name, stats } of walk(sourceFolder(lake, source)) ?? []) {
        const file = `${prefix}/${name}`;
        if (only !== undefined && file !== only) continue;
        const entry = files.get(file) ?? {
          file,
          bytes: Number(stats.size),
          modified: Number(stats.mtimeMs),
          uses: [],
        };
        files.set(file, entry);

        const isSkipped = ownOptions(source, name)?.skip;
        const problems = isSkipped ? [] : (problemsByFile.get(file) ?? []);
        const state = isSkipped ? 'skipped' : stateOf(problems, read.has(file) || copies.has(name));
        const rows = Math.max(0, ...(read.get(copies.get(name) ?? file) ?? []).map((table) => table.rows));
        const isKnown = entry.uses.some((use) => use.slug === slug && use.state === state);
        if (!isKnown) entry.uses.push({ slug, state, rows, problems });
      }
    }
  }
  return [...files.values()];
}
