import { posix } from 'node:path';
import type { Source } from '../../../../shared/config/source.ts';
import { ownOptions } from '../list-files.ts';
import { hashOf, isPresent, type Kept, type Register } from './register.ts';
import { accountWord, correctionKey, correctionOf, folderAccount } from './user-choices.ts';

const ID_LENGTH = 12;

/** A file that is new at its path, or has changed there. */
export interface Arrival {
  path: string;
  fingerprint: string;
  bytes: Buffer;
}

/** A statement whose bytes are the start of another's. `unfinished` says that they stop within a line. */
export interface Extension {
  earlier: Kept;
  later: Kept;
  unfinished: boolean;
}

const extend = (bytes: Buffer, kept: Kept) =>
  kept.size < bytes.length && hashOf(bytes.subarray(0, kept.size)) === kept.hash;

/** Looks two bytes back, as a line break is two bytes long in UTF-16. */
const cutWithinLine = (bytes: Buffer, size: number) =>
  !bytes.subarray(Math.max(0, size - 2), size + 1).some((byte) => byte === 0x0a || byte === 0x0d);

/** Brings a register up to date with the folder. */
export class Intake {
  readonly extensions: Extension[] = [];
  /** The bytes just read, by hash. */
  readonly fresh = new Map<string, Buffer>();
  readonly #source: Source;
  readonly register: Register;

  constructor(source: Source, register: Register) {
    this.#source = source;
    this.register = register;
  }

  /** `paths` are all that the folder holds. */
  take(paths: Set<string>, arrivals: Arrival[]): void {
    const register = this.register;
    const changed = new Set(arrivals.map((arrival) => arrival.path));
    for (const [path, sighting] of Object.entries(register.seen)) {
      if (!paths.has(path) || changed.has(path)) sighting.gone = true;
    }
    const before = { ...register.seen };
    const placed = arrivals.map((arrival) => ({ arrival, kept: this.#place(arrival) }));
    // Only now is it known which statements have left the folder, and which have merely moved.
    for (const { arrival, kept } of placed) {
      const previous = register.statements.find(({ id }) => id === before[arrival.path]?.statement);
      if (kept && previous && !isPresent(register, previous)) this.#replace(previous, kept, arrival.bytes);
    }
    this.#follow();
    const present = new Set(Object.values(register.seen).map((sighting) => !sighting.gone && sighting.hash));
    register.forgotten = register.forgotten.filter((forgotten) => present.has(forgotten));
  }

  #place({ path, fingerprint, bytes }: Arrival): Kept | undefined {
    const register = this.register;
    const hash = hashOf(bytes);
    this.fresh.set(hash, bytes);
    const word = ownOptions(this.#source, path)?.account ?? folderAccount(path);
    const known = register.statements.filter((kept) => kept.hash === hash);
    const couldBe = (kept: Kept) => word === undefined || !accountWord(kept) || !isPresent(register, kept);
    let kept = known.find((other) => accountWord(other) === word) ?? known.find(couldBe);
    if (!kept && !register.forgotten.includes(hash)) {
      let id = hash.slice(0, ID_LENGTH);
      for (let n = 2; known.some((other) => other.id === id); n++) id = `${hash.slice(0, ID_LENGTH)}-${n}`;
      const [name, folder] = [posix.basename(path), folderAccount(path)];
      kept = { id, hash, size: bytes.length, name, path, folder, replaces: [], accounts: {}, ids: {} };
      register.statements.push(kept);
    }
    register.seen[path] = { fingerprint, hash, statement: kept?.id };
    return kept;
  }

  #replace(previous: Kept, kept: Kept, bytes: Buffer): void {
    const replaced = new Set([...kept.replaces, ...previous.replaces, previous.id]);
    replaced.delete(kept.id);
    kept.replaces = [...replaced];
    for (const earlier of this.register.statements.filter(({ id }) => replaced.has(id))) {
      earlier.replaces = earlier.replaces.filter((id) => id !== kept.id);
      if (!extend(bytes, earlier) || isPresent(this.register, earlier)) continue;
      this.extensions.push({ earlier, later: kept, unfinished: cutWithinLine(bytes, earlier.size) });
      // Names and ids carry over, for what the user has hung on them. They decide nothing about the rows.
      kept.accounts = { ...earlier.accounts, ...kept.accounts };
      kept.ids = { ...earlier.ids, ...kept.ids };
      if (correctionOf(this.#source, earlier)) kept.formerId = correctionKey(earlier);
    }
  }

  /** Notes where each statement lies now, and what pipeline.json says of its path. */
  #follow(): void {
    const { seen, statements } = this.register;
    const sightings = Map.groupBy(Object.keys(seen), (path) => seen[path]!.statement);
    for (const kept of statements) {
      const known = sightings.get(kept.id) ?? [];
      const paths = known.filter((path) => !seen[path]!.gone);
      if (paths.length === 0) continue;
      for (const path of known) if (seen[path]!.gone) delete seen[path];
      if (!paths.includes(kept.path)) move(kept, paths[0]!);
      const path = paths.find((candidate) => ownOptions(this.#source, candidate));
      if (path !== undefined) kept.said = { path, options: ownOptions(this.#source, path)! };
      else if (kept.said && paths.includes(kept.said.path)) delete kept.said;
    }
  }
}

/** Tidying keeps a statement's account. Its old subfolder stops binding it, since that may have been renamed. */
function move(kept: Kept, path: string): void {
  kept.path = path;
  const folder = folderAccount(path);
  if (!kept.decided) kept.folder = folder;
  else if (folder !== undefined && kept.folder !== undefined && folder !== kept.folder) {
    delete kept.folder;
    kept.fixed = true;
  }
}
