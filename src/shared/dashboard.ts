import { z } from 'zod';

export const PANEL_TYPES = ['number', 'bar', 'line', 'share', 'flow', 'table'] as const;
export type PanelType = (typeof PANEL_TYPES)[number];

/** Each type reads a result's columns by position. This is how many it needs, and what they are. */
export const PANEL_COLUMNS: Record<PanelType, { least: number; most: number; words: string }> = {
  number: { least: 1, most: 2, words: 'a number, and perhaps the one to compare it with' },
  bar: { least: 2, most: 3, words: 'a label, perhaps a series, and a number' },
  line: { least: 2, most: 3, words: 'a label, perhaps a series, and a number' },
  share: { least: 2, most: 2, words: 'a label and a number' },
  flow: { least: 3, most: 3, words: 'a source, a target and a number' },
  table: { least: 1, most: Infinity, words: 'any columns' },
};

/** JSON has no text of several lines, so a list of lines may stand for one. */
const sql = z
  .union([z.string(), z.array(z.string())])
  .transform((text) => (typeof text === 'string' ? text : text.join('\n')));

const name = z.string().regex(/^[a-z][a-z0-9_]*$/, 'Use small letters, digits and "_".');

const filter = z.strictObject({ id: name, label: z.string(), sql, required: z.boolean().default(false) });

export const panel = z.strictObject({
  type: z.enum(PANEL_TYPES),
  title: z.string().trim().min(1, 'A panel needs a title.'),
  sql,
  drill: sql.optional(),
  width: z.int().min(1).max(12).optional(),
  format: z.enum(['number', 'money']).default('number'),
  better: z.enum(['higher', 'lower']).optional(),
  empty: z.string().optional(),
});

/** `pipelines/<slug>/dashboards/<id>.json`; docs/dashboards.md explains each key. */
export const dashboard = z.strictObject({
  version: z.literal(1),
  name: z.string().trim().min(1, 'A dashboard needs a name.'),
  views: z.record(name, sql).default({}),
  period: sql.optional(),
  filters: z.array(filter).default([]),
  panels: z.array(panel).default([]),
});

export type Dashboard = z.infer<typeof dashboard>;
export type Panel = z.infer<typeof panel>;
