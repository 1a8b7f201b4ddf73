/** How a column's values are shown, filtered and summed. */
export type ValueKind =
  | 'text'
  | 'integer'
  | 'decimal'
  | 'float'
  | 'bool'
  | 'date'
  | 'timestamp'
  | 'nested'
  | 'other';

export interface ResultColumn {
  name: string;
  /** As SQL names it: `DECIMAL(18,4)`. */
  type: string;
  kind: ValueKind;
}

/** Rows on their way to a grid. */
export interface Page {
  columns: ResultColumn[];
  /** An Arrow IPC stream. Values that JavaScript cannot hold exactly, such as decimals, are text. */
  arrow: Uint8Array;
}

export const isNumberKind = (kind: ValueKind) => kind === 'integer' || kind === 'decimal' || kind === 'float';
export const isTimeKind = (kind: ValueKind) => kind === 'date' || kind === 'timestamp';

/**
 * Matches text that a spreadsheet would run as a formula, and not a plain signed number or a lone dash.
 * Written in what JavaScript's and DuckDB's regular expressions have in common.
 */
export const FORMULA = String.raw`^(?:[\t\r]|\s*(?:[=@]|[+-][\d.,\s]*[^\d.,\s]))`;

const formula = new RegExp(FORMULA);

/** A leading apostrophe is how a spreadsheet is told that a cell is text. */
export const asSpreadsheetText = (text: string) => (formula.test(text) ? `'${text}` : text);
