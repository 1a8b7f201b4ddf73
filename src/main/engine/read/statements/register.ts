import { hash } from 'node:crypto';
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Reading, ReadingChoices } from '../../../../shared/bank-reading.ts';
import type { PipelineConfig } from '../../../../shared/config/pipeline.ts';
import type { FileOptions, Source } from '../../../../shared/config/source.ts';
import { sourcePrefix } from '../../compile/source-columns.ts';
import { readJson, writeJson } from '../../lake/json-file.ts';
import { recordsPath } from '../../lake/paths.ts';
import { move, stagedPath } from '../../write/file-steps.ts';

/** One source of one pipeline. */
export interface Place {
  lake: string;
  slug: string;
  source: Source;
}

/** A statement that Tarn has met. Paths are under the source's prefix. */
export interface Kept {
  /** The start of `hash`, with a number added when the same bytes lie in the folders of two accounts. */
  id: string;
  /** The id under which pipeline.json has choices for it, where that is of a content that this one extends. */
  formerId?: string;
  hash: string;
  size: number;
  /** The file's name on arrival, which its copy keeps. */
  name: string;
  /** Where it was last seen. */
  path: string;
  /** The account that its subfolder named on arrival. */
  folder?: string;
  /** What `files` said of it, which a later file of the same path does not change. */
  said?: { path: string; options: FileOptions };
  /** The statements whose file this one's took the place of. */
  replaces: string[];
  /** Absent while it is held back. `given` and `answered` are the user's choices that the reading rests on. */
  decided?: { reading: Reading; given: ReadingChoices; answered: ReadingChoices };
  /** Its account before any renaming, by the number that the file gives it; '' for no number. */
  accounts: Record<string, string>;
  /** Set when another statement is forgotten, which may have been the evidence for `accounts`. */
  fixed?: boolean;
  /** By the id that a row would have alone, where it has had another: its id now, then its first if that differs. */
  ids: Record<string, string[]>;
}

/** A path that holds a file, or did: a later file of that name replaces the one that has gone. */
interface Sighting {
  fingerprint: string;
  hash: string;
  /** None for a forgotten file. */
  statement?: string;
  gone?: boolean;
}

/** All that is known of a source's statements and cannot be worked out again. */
export interface Register {
  prefix: string;
  /** Goes into every transaction's id, so that two sources can fill one table. */
  idSeed: string;
  /** In the order in which they began to count. */
  statements: Kept[];
  seen: Record<string, Sighting>;
  /** The hashes of forgotten statements that still lie in the folder. */
  forgotten: string[];
}

const REGISTER_FILE = 'register.json';
const FOLDER = 'statements';

export const hashOf = (bytes: Uint8Array) => hash('sha256', bytes);

const pipelineStatementsDir = (lake: string, slug: string) => recordsPath(lake, FOLDER, slug);

export const keptDir = ({ lake, slug, source }: Place) => join(pipelineStatementsDir(lake, slug), source.id);

/** The kept copy, relative to the lake. It outlasts the raw file, so rows name it as their origin. */
export const copyPath = ({ slug, source }: Place, kept: Kept) =>
  posix.join('records', FOLDER, slug, source.id, kept.id, kept.name);

export const rawPath = ({ source }: Place, path: string) => posix.join(sourcePrefix(source), path);

export function isPresent({ seen }: Register, kept: Kept): boolean {
  const holds = (sighting?: Sighting) => sighting?.statement === kept.id && !sighting.gone;
  return holds(seen[kept.path]) || Object.values(seen).some(holds);
}

export function readRegister(place: Place): Register {
  const prefix = sourcePrefix(place.source);
  const empty = { prefix, idSeed: place.source.id, statements: [], seen: {}, forgotten: [] };
  return { ...(readJson<Register>(join(keptDir(place), REGISTER_FILE)) ?? empty), prefix };
}

export function writeRegister(place: Place, register: Register): void {
  const staged = stagedPath(place.lake);
  writeFileSync(staged, JSON.stringify(register), { flush: true });
  move(staged, join(keptDir(place), REGISTER_FILE));
}

/** The registers of a pipeline by source id, those of sources that it no longer has included. */
function registersOf(lake: string, slug: string): [string, Register][] {
  const parent = pipelineStatementsDir(lake, slug);
  return (existsSync(parent) ? readdirSync(parent) : []).flatMap((id): [string, Register][] => {
    const register = readJson<Register>(join(parent, id, REGISTER_FILE));
    return register ? [[id, register]] : [];
  });
}

/** Deletes what a removed pipeline has kept of the files with these hashes. Any other statement stays. */
export function dropStatements(lake: string, slug: string, hashes: readonly string[]): void {
  for (const [id, register] of registersOf(lake, slug)) {
    const dir = join(pipelineStatementsDir(lake, slug), id);
    const dropped = register.statements.filter((kept) => hashes.includes(kept.hash));
    keepOnly(
      register,
      register.statements.filter((kept) => !dropped.includes(kept)),
    );
    register.seen = {};
    writeJson(join(dir, REGISTER_FILE), register);
    const folders = register.statements.length > 0 ? dropped.map((kept) => join(dir, kept.id)) : [dir];
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  }
}

/** A source that was given a new id takes along the statements that were kept for its folder. */
export function followRenamedSource(place: Place, config: PipelineConfig): void {
  if (existsSync(keptDir(place))) return;
  const [former] =
    registersOf(place.lake, place.slug).find(
      ([id, { prefix }]) =>
        prefix === sourcePrefix(place.source) && config.source_containers.every((source) => source.id !== id),
    ) ?? [];
  if (former) renameSync(join(pipelineStatementsDir(place.lake, place.slug), former), keptDir(place));
}

/** Takes all other statements out of the register, with every mention of them. */
export function keepOnly(register: Register, statements: Kept[]): void {
  const ids = new Set(statements.map((kept) => kept.id));
  const leaving = register.statements.filter((kept) => !ids.has(kept.id));
  register.statements = statements;
  for (const [path, sighting] of Object.entries(register.seen)) {
    const left = leaving.find((kept) => kept.id === sighting.statement);
    // The name goes back to the statement that had it before, for the next file of that name to replace.
    if (left) sighting.statement = sighting.gone ? left.replaces.findLast((id) => ids.has(id)) : undefined;
    if (sighting.gone && !sighting.statement) delete register.seen[path];
  }
  for (const kept of statements) kept.replaces = kept.replaces.filter((id) => ids.has(id));
}
