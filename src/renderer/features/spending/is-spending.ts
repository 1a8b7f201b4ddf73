import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { OVERVIEW } from '../../../shared/api/spending.ts';

/** Made from the Spending template, whatever it is called. */
export const isSpending = ({ tables, dashboards }: PipelineSummary) =>
  dashboards.includes(OVERVIEW) &&
  ['transactions', 'transfers'].every((name) => tables.some(({ id }) => id === name));

export const hasTransactions = ({ tables }: PipelineSummary) =>
  tables.some(({ id, rows }) => id === 'transactions' && rows) &&
  tables.some(({ id, rows }) => id === 'transfers' && rows !== null);

/** The dashboards that have no screen of their own. */
export const ownDashboards = (pipeline: PipelineSummary) =>
  pipeline.dashboards.filter((id) => id !== OVERVIEW || !isSpending(pipeline));
