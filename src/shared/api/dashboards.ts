import { z } from 'zod';
import { id } from '../config/names.ts';
import { type Panel, panel } from '../dashboard.ts';
import type { Period } from '../period.ts';
import type { Problem } from '../problem.ts';
import type { ResultColumn } from '../result.ts';
import { takes } from './method.ts';
import type { Days } from './statements.ts';

export const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.infer<typeof cell>;
export type Bindings = Record<string, Cell>;

export const dashboardId = z.string().regex(/^\w[\w -]{0,99}$/);

export interface FilterState {
  id: string;
  label: string;
  required: boolean;
  options: string[];
  value: string | null;
}

export interface PanelResult extends Omit<Panel, 'sql' | 'drill'> {
  /** Whether its figures lead to rows. */
  drills: boolean;
  columns: ResultColumn[];
  /** A number is text where a double would lose digits of it. */
  rows: Cell[][];
  /** How many rows the query gave, which may be more than `rows` holds. */
  total: number;
  problem?: Problem;
}

export interface DashboardResult {
  name: string;
  /** The period shown, and the days that there is data for. */
  period?: Period & { data: Days };
  filters: FilterState[];
  /** What the queries were bound to. */
  params: Bindings;
  panels: PanelResult[];
}

const which = { slug: id, id: dashboardId };

/** A figure: its panel, and the dashboard's parameters with the columns of its row over them. */
export const figure = z.object({ panel: z.int().min(0), params: z.record(z.string(), cell) });
export type Figure = z.infer<typeof figure>;

export const dashboardMethods = {
  'dashboards.list': takes(z.object({ slug: id })).gives<{ id: string; name: string }[]>(),
  /** `chosen` has the `period` and a value for each filter; one that the data does not have is passed over. */
  'dashboards.run': takes(
    z.object({ ...which, chosen: z.record(z.string(), z.string()).default({}) }),
  ).gives<DashboardResult>(),
  /** A panel's `drill`, as a query that runs alone. */
  'dashboards.drill': takes(z.object({ ...which, panel: figure.shape.panel })).gives<{ sql: string }>(),
  /** Adds to the dashboard of this name, which is made if there is none. The query has to suit the panel's type. */
  'dashboards.addPanel': takes(
    z.object({
      slug: id,
      name: z.string().trim().min(1),
      panel: panel.pick({ type: true, title: true, sql: true }),
    }),
  ).gives<{ id: string }>(),
  /** `title` guards against a file that has changed since it was shown. */
  'dashboards.removePanel': takes(
    z.object({ ...which, panel: figure.shape.panel, title: z.string() }),
  ).gives(),
};
