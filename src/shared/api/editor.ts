import { z } from 'zod';
import type { ColumnType } from '../config/column.ts';
import { id } from '../config/names.ts';
import { exprNode } from '../config/node.ts';
import type { Problem } from '../problem.ts';
import type { Page } from '../result.ts';
import type { Download } from './contract.ts';
import { takes } from './method.ts';

export const PREVIEW_ROWS = 100;

const previewTarget = z.object({
  kind: z.enum(['source', 'mapping', 'promotion', 'import']),
  id: z.string(),
  /** How many of a promotion's or an import's steps to apply; all if not given. */
  steps: z.int().min(0).optional(),
});

export type PreviewTarget = z.infer<typeof previewTarget>;

export interface Preview {
  page: Page;
  rows: number;
  /** Files that a run would hold back. */
  problems: Problem[];
}

export interface PreviewColumn {
  name: string;
  /** The type that a table would declare for it, where there is one. */
  type?: ColumnType;
  scale?: number;
}

export interface LookupAnswer {
  output: string | null;
  /** The rule that matched, with its row counted from 0; left out when none did. */
  rule?: { lookup: string; row: number };
}

export interface ConfigVersion {
  id: string;
  /** ISO time. */
  at: string;
}

export interface ProposedColumn {
  /** As the file spells it. */
  header: string;
  /** As the table will. */
  name: string;
  type: ColumnType;
  scale?: number;
  example: string;
}

/** What a pipeline made from a file would be. */
export interface Proposal {
  /** It reads as a bank's export, which the Spending template takes as it is. */
  isBankFile: boolean;
  format: 'csv' | 'json' | 'parquet';
  /** None for a bank's file in a format of its own. */
  columns: ProposedColumn[];
}

export interface BundleSummary {
  name: string;
  files: string[];
  /** Where its imports connect. */
  hosts: string[];
}

const slug = id;
const name = z.string().trim().min(1);
const path = z.string().min(1);
/** `text` is a config that need not be saved. */
const draft = z.object({ slug, text: z.string() });

export const editorMethods = {
  'preview.rows': takes(draft.extend({ target: previewTarget })).gives<Preview>(),
  /** Starts the thread that previews run in, with their code and their database. */
  'preview.warm': takes(z.object({})).gives(),
  'preview.columns': takes(draft.extend({ target: previewTarget })).gives<PreviewColumn[]>(),
  /** The type that each formula has over a source's columns; null where it has none. */
  'preview.types': takes(draft.extend({ source: z.string(), formulas: z.array(exprNode) })).gives<
    (Omit<PreviewColumn, 'name'> | null)[]
  >(),
  /** `lookup` is the lookup itself, so that the rest of a draft need not be valid. */
  'preview.lookup': takes(
    z.object({ slug: id, lookup: z.unknown(), value: z.string() }),
  ).gives<LookupAnswer>(),

  /** Newest first. */
  'config.versions': takes(z.object({ slug })).gives<ConfigVersion[]>(),
  'config.version': takes(z.object({ slug, id })).gives<string>(),

  'pipelines.propose': takes(z.object({ path })).gives<Proposal>(),
  /** Makes the pipeline that `pipelines.propose` describes. The file itself is added with `files.add`. */
  'pipelines.createFromFile': takes(z.object({ path, name })).gives<{ slug: string }>(),
  /** Changes the name that shows. The slug stays, since queries and other programs know the tables by it. */
  'pipelines.rename': takes(z.object({ slug, name })).gives(),
  'pipelines.duplicate': takes(z.object({ slug, name })).gives<{ slug: string }>(),
  'pipelines.export': takes(z.object({ slug })).gives<Download>(),
  'pipelines.inspectBundle': takes(z.object({ path })).gives<BundleSummary>(),
  /** Unless `acceptHosts`, the new pipeline connects nowhere until `imports.accept`. */
  'pipelines.import': takes(
    z.object({ path, name: name.optional(), acceptHosts: z.boolean().default(false) }),
  ).gives<{
    slug: string;
  }>(),
};
