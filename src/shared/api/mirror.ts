import { z } from 'zod';
import { mirrorDraft, type MirrorObject, type MirrorReport, type MirrorSettings } from '../mirror.ts';
import type { Problem } from '../problem.ts';
import { takes } from './method.ts';

export interface MirrorStatus {
  settings: MirrorSettings | null;
  /** What is wrong with `mirror.json`. */
  problem: Problem | null;
  last: MirrorReport | null;
  /** ISO time; null when the mirror is not polled. */
  nextPoll: string | null;
}

export const mirrorMethods = {
  'mirror.status': takes(z.object({})).gives<MirrorStatus>(),
  /** A secret key that is written out goes to the keychain. */
  'mirror.save': takes(mirrorDraft).gives(),
  /** Forgets the settings. The files that the mirror brought stay. */
  'mirror.remove': takes(z.object({})).gives(),
  /** Lists the first objects, and moves nothing. */
  'mirror.test': takes(mirrorDraft).gives<MirrorObject[]>(),
  /** Pulls, runs the pipelines that read what came, and publishes. */
  'mirror.sync': takes(z.object({})).gives<MirrorReport>(),
};

export interface MirrorEvents {
  'mirror.changed': object;
}
