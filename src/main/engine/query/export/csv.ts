import { asSpreadsheetText, FORMULA } from '../../../../shared/result.ts';
import { quoteName, quoteText } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import { exactText, type Selection, slot } from '../selection.ts';

export function writeCsv(db: Duck, { columns, sql }: Selection, path: string): Promise<number> {
  const cells = columns.map((column, index) => {
    const text = exactText(slot(index), column);
    const cell =
      column.kind === 'text' || column.kind === 'other'
        ? `if(regexp_matches(${text}, ${quoteText(FORMULA)}), '''' || ${text}, ${text})`
        : text;
    return `${cell} AS ${quoteName(asSpreadsheetText(column.name))}`;
  });
  return db.run(`COPY (SELECT ${cells.join(', ')} FROM (${sql})) TO ${quoteText(path)} (FORMAT csv, HEADER)`);
}
