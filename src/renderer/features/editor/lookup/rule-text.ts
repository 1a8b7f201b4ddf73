import { parse } from 'csv-parse/browser/esm/sync';

export interface Rule {
  input_patterns?: string[];
  output?: string;
  priority?: number;
}

const LENIENT = { relax_quotes: true, relax_column_count: true, skip_empty_lines: true };

/** A pattern that holds a comma or a quote, or has spaces around it, goes in quotes. */
export const printPatterns = (patterns: string[] = []) =>
  patterns.map((each) => (/[,"\n]|^\s|\s$/.test(each) ? `"${each.replaceAll('"', '""')}"` : each)).join(', ');

function records(text: string, delimiter: string, trim: boolean): string[][] {
  try {
    return parse(text, { ...LENIENT, delimiter, trim });
  } catch {
    // A quote that is never closed, as in `12" PIZZA` or while one is being typed, is just a character.
    return parse(text, { ...LENIENT, delimiter, trim, quote: false });
  }
}

export const parsePatterns = (text: string) => records(text, ',', true).flat().filter(Boolean);

const HEADINGS = /^(input[ _])?(patterns?|keywords?)$/i;

/** Rows copied from a spreadsheet: patterns, output, and perhaps a priority. */
export function parsePastedRules(text: string): Rule[] {
  const rows = records(text, '\t', false).filter((cells) => cells.some((cell) => cell.trim()));
  return rows
    .slice(HEADINGS.test(rows[0]?.[0]?.trim() ?? '') ? 1 : 0)
    .map(([patterns = '', output = '', priority]) => ({
      input_patterns: parsePatterns(patterns),
      output: output.trim(),
      ...(Number(priority) ? { priority: Number(priority) } : {}),
    }));
}
