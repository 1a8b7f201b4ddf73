import { z } from 'zod';
import { id } from '../config/names.ts';
import type { Source } from '../config/source.ts';
import type { Problem } from '../problem.ts';
import type { Run } from '../run.ts';
import { takes } from './method.ts';

export interface PipelineSummary {
  slug: string;
  name: string;
  /** The pipeline of invented data that the first start makes. */
  sample: boolean;
  sources: Pick<Source, 'id' | 'name' | 'path_prefix' | 'format'>[];
  /** Declared and written tables alike; `rows` is null before the first commit. */
  tables: { id: string; name: string; rows: number | null; isImported?: boolean }[];
  dashboards: string[];
  /** What makes the config invalid. */
  problems: Problem[];
  /** Why it does not run, after a table was restored. */
  paused?: Problem;
  /** The newest finished run. */
  lastRun: Run | null;
}

export interface ConfigFile {
  text: string;
  /** Changes whenever the text does. */
  revision: string;
  problems: Problem[];
}

export interface Template {
  id: string;
  name: string;
  description: string;
}

const slug = id;

export const pipelineMethods = {
  'pipelines.list': takes(z.object({})).gives<PipelineSummary[]>(),
  'pipelines.templates': takes(z.object({})).gives<Template[]>(),
  'pipelines.create': takes(z.object({ template: id, name: z.string().min(1) })).gives<{ slug: string }>(),
  /** Removes the config and its tables. Raw files stay, except the sample's own. */
  'pipelines.delete': takes(z.object({ slug })).gives(),
  'config.read': takes(z.object({ slug })).gives<ConfigFile>(),
  'config.validate': takes(z.object({ slug, text: z.string() })).gives<Problem[]>(),
  /** Fails with the code `conflict` when the file is no longer at `revision`. */
  'config.save': takes(z.object({ slug, text: z.string(), revision: z.string() })).gives<ConfigFile>(),
  /** Copies files into a source's folder, never over another, and waits for the run that reads them. */
  'files.add': takes(
    z.object({
      paths: z.array(z.string()).min(1),
      slug: slug.optional(),
      source: z.string().optional(),
      account: z.string().optional(),
    }),
  ).gives<{ files: string[]; run: Run }>(),
};

export interface PipelineEvents {
  /** A pipeline was made, removed or edited, in the app or outside it. */
  'pipeline.changed': { slug: string };
  /** These tables have a new version. */
  'tables.changed': { slug: string; tables: string[] };
}
