import { z } from 'zod';
import { id } from '../config/names.ts';
import { csvOptions, type FileOptions, type Source } from '../config/source.ts';
import type { Problem } from '../problem.ts';
import { takes } from './method.ts';

export type FileState = 'held' | 'unsupported' | 'waiting' | 'read' | 'skipped';

/** What one pipeline makes of a file. */
export interface FileUse {
  slug: string;
  state: FileState;
  /** How many rows it has in the table that took the most of them. */
  rows: number;
  problems: Problem[];
}

export interface RawFile {
  /** A path in the lake. */
  file: string;
  bytes: number;
  /** Milliseconds since 1970. */
  modified: number;
  uses: FileUse[];
}

/** A source whose folder holds a file, and what its config says about that file. */
export interface FileReader {
  slug: string;
  format: Source['format'];
  options: FileOptions;
}

const file = z.string().min(1);

/** The choices about one file that the app offers. A key that is left out goes back to being found out. */
const fileChoices = csvOptions
  .pick({ date_format: true, decimal_mark: true })
  .extend({ skip: z.literal(true).optional() });
export type FileChoices = z.infer<typeof fileChoices>;

export const fileMethods = {
  /** Every file in a source's folder; with `file`, only that one. */
  'files.list': takes(z.object({ file: file.optional() })).gives<RawFile[]>(),
  /** `from` counts from 1. */
  'files.lines': takes(z.object({ file, from: z.int().min(1), count: z.int().min(1).max(1000) })).gives<{
    from: number;
    lines: string[];
    hasMore: boolean;
  }>(),
  'files.readers': takes(z.object({ file })).gives<FileReader[]>(),
  /** Writes the choices under `files` in each of the pipeline's sources that holds the file. */
  'files.choose': takes(z.object({ slug: id, file, choices: fileChoices })).gives(),
};
