import type {
  Bindings,
  Cell,
  DashboardResult,
  FilterState,
  PanelResult,
} from '../../../shared/api/dashboards.ts';
import { type Dashboard, type Panel, PANEL_COLUMNS } from '../../../shared/dashboard.ts';
import { DEFAULT_PERIOD, resolvePeriod } from '../../../shared/period.ts';
import { ProblemError, toProblem } from '../../../shared/problem.ts';
import { isNumberKind } from '../../../shared/result.ts';
import { type Ask, withQuerySet } from '../../engine/query/query-set.ts';
import type { QueryRows } from '../../engine/query/run-query.ts';

const MOST_OPTIONS = 1000;
const MOST_TABLE_ROWS = 200;
const MOST_POINTS = 5000;

const cellsOf = ({ columns, rows }: QueryRows): Cell[][] =>
  rows.map((row) =>
    columns.map(({ name }) => {
      const value = row[name] ?? null;
      return value !== null && typeof value === 'object' ? JSON.stringify(value) : value;
    }),
  );

function checkShape(type: Panel['type'], { columns, rows, total }: QueryRows): void {
  if (type === 'table') return;
  const { least, most, words } = PANEL_COLUMNS[type];
  const numbers = type === 'number' ? columns : columns.slice(-1);
  const refuse = (message: string, hint: string) => new ProblemError({ code: 'panel', message, hint });
  if (columns.length < least || columns.length > most || !numbers.every(({ kind }) => isNumberKind(kind))) {
    throw refuse(
      `A ${type} panel takes ${words}, in that order.`,
      `This query gives ${columns.map((column) => `${column.name} (${column.kind})`).join(', ')}.`,
    );
  }
  if (type === 'flow' && rows.some((row) => Number(row[columns[2]!.name]) < 0))
    throw refuse('A flow cannot be negative.', 'Swap the source and the target of such rows.');
  // A chart of some of the rows would pass for one of them all.
  const mostRows = type === 'number' ? 1 : MOST_POINTS;
  if (total > mostRows) {
    throw refuse(
      `A ${type} panel shows at most ${mostRows === 1 ? 'one row' : `${mostRows} rows`}, and this query gives ${total}.`,
      'Add the rows up with sum() or count().',
    );
  }
}

async function runPanel(ask: Ask, { sql, drill, ...panel }: Panel, params: Bindings): Promise<PanelResult> {
  const shown = { ...panel, drills: drill !== undefined };
  try {
    const result = await ask(sql, params, panel.type === 'table' ? MOST_TABLE_ROWS : MOST_POINTS);
    checkShape(panel.type, result);
    return { ...shown, ...result, rows: cellsOf(result) };
  } catch (error) {
    return { ...shown, columns: [], rows: [], total: 0, problem: toProblem(error) };
  }
}

async function periodOf(ask: Ask, sql: string, chosen = DEFAULT_PERIOD): Promise<DashboardResult['period']> {
  const result = await ask(sql, {}, 1);
  if (result.columns.length !== 2 || result.columns.some(({ kind }) => kind !== 'date')) {
    throw new ProblemError({
      code: 'dashboard',
      message: 'The query of `period` has to give two dates: the first and the last that there is data for.',
    });
  }
  const [[from, to] = []] = cellsOf(result);
  if (typeof from !== 'string' || typeof to !== 'string') return undefined;
  return { ...resolvePeriod(chosen, { from, to }), data: { from, to } };
}

async function filterOf(
  ask: Ask,
  { sql, ...filter }: Dashboard['filters'][number],
  chosen: string | undefined,
): Promise<FilterState> {
  const options = cellsOf(await ask(sql, {}, MOST_OPTIONS)).flatMap(([value = null]) =>
    value === null ? [] : String(value),
  );
  const value = options.find((option) => option === chosen) ?? (filter.required ? options[0] : null);
  return { ...filter, options, value: value ?? null };
}

/** Settles the filters and runs every panel, all on one version of each table. */
export function runDashboard(
  lake: string,
  home: string,
  dashboard: Dashboard,
  chosen: Record<string, string>,
  signal: AbortSignal,
): Promise<DashboardResult> {
  const { name, views, panels } = dashboard;
  const queries = [dashboard.period ?? [], [...dashboard.filters, ...panels].map(({ sql }) => sql)].flat();
  return withQuerySet(lake, { home, views, queries }, signal, async (ask) => {
    const [period, filters] = await Promise.all([
      dashboard.period === undefined ? undefined : periodOf(ask, dashboard.period, chosen.period),
      Promise.all(dashboard.filters.map((filter) => filterOf(ask, filter, chosen[filter.id]))),
    ]);
    const params: Bindings = {
      from: period?.from ?? null,
      to: period?.to ?? null,
      previous_from: period?.previous?.from ?? null,
      previous_to: period?.previous?.to ?? null,
      ...Object.fromEntries(filters.map(({ id, value }) => [id, value])),
    };
    const results = await Promise.all(panels.map((panel) => runPanel(ask, panel, params)));
    return { name, period, filters, params, panels: results };
  });
}
