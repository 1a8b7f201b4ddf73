import type { z } from 'zod';
import type { Problem } from '../problem.ts';
import { dashboardMethods } from './dashboards.ts';
import { editorMethods } from './editor.ts';
import { fileMethods } from './files.ts';
import { type ImportEvents, importMethods } from './imports.ts';
import { type LakeEvents, lakeMethods } from './lake.ts';
import type { ResultOf } from './method.ts';
import { type MirrorEvents, mirrorMethods } from './mirror.ts';
import { type PipelineEvents, pipelineMethods } from './pipelines.ts';
import { queryMethods } from './queries.ts';
import { type RunEvents, runMethods } from './runs.ts';
import { spendingMethods } from './spending.ts';
import { statementMethods } from './statements.ts';
import { type SecretEvents, secretMethods } from './secrets.ts';
import { versionMethods } from './versions.ts';
import { viewerMethods } from './viewer.ts';

/** The whole API. Electron IPC and the loopback server are two transports for it. */
export const methods = {
  ...lakeMethods,
  ...pipelineMethods,
  ...runMethods,
  ...versionMethods,
  ...importMethods,
  ...secretMethods,
  ...mirrorMethods,
  ...fileMethods,
  ...viewerMethods,
  ...queryMethods,
  ...statementMethods,
  ...editorMethods,
  ...dashboardMethods,
  ...spendingMethods,
};

export interface Events
  extends ImportEvents, MirrorEvents, SecretEvents, LakeEvents, PipelineEvents, RunEvents {}

export type MethodName = keyof typeof methods;
export type Params<Name extends MethodName> = z.input<(typeof methods)[Name]['params']>;
export type Result<Name extends MethodName> = ResultOf<(typeof methods)[Name]>;
export type ApiEvent = { [Name in keyof Events]: { name: Name; data: Events[Name] } }[keyof Events];

/** Plain data, because Electron's context bridge keeps nothing of an error but its message. */
export type Reply<Value = unknown> = { ok: true; value: Value } | { ok: false; problem: Problem };

/** A file that the service has made for the user to keep. */
export interface Download {
  id: string;
  name: string;
}

/** What the renderer has of the outside: the preload gives it in Electron, HTTP in a browser. */
export interface Bridge<DroppedFile> {
  /** `callId` is the caller's own, and names the call to `cancel`. */
  call(callId: string, name: MethodName, params: unknown): Promise<Reply>;
  cancel(callId: string): void;
  subscribe(listener: (event: ApiEvent) => void): () => void;
  /** A path from which the service can read a dropped or chosen file. */
  pathOf(file: DroppedFile): Promise<string>;
  /** Asks where to keep a download. */
  save(download: Download): Promise<void>;
}
