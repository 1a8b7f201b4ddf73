import { z } from 'zod';
import type { Problem } from '../problem.ts';
import { takes } from './method.ts';

export interface LakeInfo {
  /** The lake's folder on this machine. */
  path: string;
  /** Only the desktop host has native dialogs and a file manager. */
  host: 'desktop' | 'browser';
  version: string;
  /** What was mended or set aside when the lake opened. */
  notices: Problem[];
}

export const lakeMethods = {
  'lake.info': takes(z.object({})).gives<LakeInfo>(),
  /** Moves the app to another lake folder, making the lake if there is none. */
  'lake.open': takes(z.object({ path: z.string().min(1) })).gives<LakeInfo>(),
  /** Desktop only: a native dialog; null when dismissed. */
  'host.pick': takes(z.object({ kind: z.enum(['folder', 'file']) })).gives<string | null>(),
  /** Desktop only: shows a path of the lake in the file manager. */
  'host.reveal': takes(z.object({ path: z.string() })).gives(),
};

export interface LakeEvents {
  'lake.opened': LakeInfo;
  /** In a browser, the bridge lost the server or found it again. */
  'connection.changed': { connected: boolean };
  /** A native menu item was chosen. */
  'host.command': { id: string };
}
