import { z } from 'zod';
import type { Connector } from '../config/connector.ts';
import type { Schedule } from '../config/import.ts';
import { id } from '../config/names.ts';
import type { Problem } from '../problem.ts';
import type { Page } from '../result.ts';
import type { NodeReport, Run, Trigger } from '../run.ts';
import { takes } from './method.ts';

/** One time that an import fetched, or changed its table. */
export interface FetchEvent extends Pick<NodeReport, 'outcome' | 'reason' | 'counts'> {
  runId: string;
  /** ISO time. */
  at: string;
  trigger: Trigger;
  /** Why it failed. */
  problem?: Problem;
}

export interface ImportStatus {
  id: string;
  name: string;
  type: Connector['type'];
  /** A host, a file or a table. */
  origin: string;
  table: string;
  schedule: Schedule | null;
  /** ISO time; null when no schedule is in force. */
  nextRun: string | null;
  /** Newest first. */
  history: FetchEvent[];
  /** The id of the pipeline's run that is under way or waiting. */
  activeRun: string | null;
  /** How many different fetches the lake keeps. */
  kept: number;
  /** Its config holds a password or token, which saving it moves to the keychain. */
  hasLiteralSecret: boolean;
}

export interface ImportList {
  imports: ImportStatus[];
  /** For a pipeline from a bundle, the hosts that the user has yet to accept. */
  unacceptedHosts: string[];
}

export interface ImportSample {
  page: Page;
  /** The same rows, for a terminal. */
  text: (string | null)[][];
  /** Rows that came from the other side, before the transforms. */
  fetched: number;
  warnings: Problem[];
}

const slug = id;
/** An import as it is written, so that saving it fills in no defaults. */
const written = z.record(z.string(), z.unknown());

export const importMethods = {
  'imports.list': takes(z.object({ slug })).gives<ImportList>(),
  /** Adds an import, or replaces one. A password that is written out goes to the keychain, under the names given back. */
  'imports.save': takes(z.object({ slug, import: written, replaces: id.optional() })).gives<{
    moved: string[];
  }>(),
  'imports.remove': takes(z.object({ slug, id })).gives(),
  /** Fetches the first rows and transforms them. It keeps nothing. */
  'imports.test': takes(z.object({ slug, import: written })).gives<ImportSample>(),
  /** Gives the run as queued. */
  'imports.fetch': takes(z.object({ slug, id })).gives<Run>(),
  /** Lets a pipeline from a bundle connect. `hosts` are those that the user was shown. */
  'imports.accept': takes(z.object({ slug, hosts: z.array(z.string()) })).gives(),
};

export interface ImportEvents {
  /** A pipeline's next runs, or its leave to connect, changed. */
  'imports.changed': { slug: string };
}
