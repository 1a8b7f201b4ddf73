import type { Bindings, Cell, PanelResult } from '../../../shared/api/dashboards.ts';
import type { Days } from '../../../shared/api/statements.ts';
import { isNumberKind, type ResultColumn } from '../../../shared/result.ts';
import { formatDate, formatMoney } from '../../ui/format.ts';

const months = new Intl.DateTimeFormat(undefined, { month: 'short', year: 'numeric', timeZone: 'UTC' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 4 });

export const isMonth = (text: string) => /^\d{4}-(0[1-9]|1[0-2])$/.test(text);
export const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
export const formatMonth = (month: string) => months.format(new Date(month));
export const formatRange = ({ from, to }: Days) => days.formatRange(new Date(from), new Date(to));

export function formatLabel(value: Cell): string {
  const text = value === null ? 'None' : String(value);
  return isMonth(text) ? formatMonth(text) : isDate(text) ? formatDate(text) : text;
}

/** A panel, with what it takes to draw it. */
export interface Shown {
  panel: PanelResult;
  currency: string | null;
  /** The token of each label that has a colour. */
  colours: ReadonlyMap<string, string>;
  onDrill?: (picked: Bindings, title: string) => void;
}

export function formatValue({ panel, currency }: Pick<Shown, 'panel' | 'currency'>, value: Cell): string {
  if (value === null) return '–';
  return panel.format === 'money' ? formatMoney(value as number, currency) : numbers.format(value as number);
}

/** In a table of money, whole numbers are counts. */
export function formatCell(shown: Shown, value: Cell, { kind }: ResultColumn): string {
  if (value === null) return '';
  if (!isNumberKind(kind)) return formatLabel(value);
  return kind === 'integer' && shown.panel.type === 'table'
    ? numbers.format(value as number)
    : formatValue(shown, value);
}

/** Opens the rows behind one row of a panel, whose columns become parameters: "Price rise" is `$price_rise`. */
export function drillInto({ panel, onDrill }: Shown, row: Cell[]): void {
  const picked = panel.columns.map(({ name }, index) => [
    name.toLowerCase().replaceAll(/\W+/g, '_'),
    row[index]!,
  ]);
  const labels = row.slice(0, panel.type === 'table' ? 1 : -1).map(formatLabel);
  onDrill?.(Object.fromEntries(picked) as Bindings, labels.join(panel.type === 'flow' ? ' → ' : ' · '));
}
