import { splitLines } from '../../text/records.ts';
import { isDate, isValue, type Row } from '../table/grid.ts';
import { DATE_ROLES, mayName, MONEY_ROLES } from '../words/header-roles.ts';

const FIELD = /^([\p{L} ]{3,30}):\s*(.*)$/u;
const HEAD_CHARACTERS = 2048;

/** The rows of a text that gives each transaction as lines of `Date: …`, `Amount: …` and so on, if this is one. */
export function readParagraphs(text: string): Row[] | undefined {
  const starts = fieldsOf(text.slice(0, HEAD_CHARACTERS));
  const first = starts.findIndex(opensParagraph);
  const next = first === -1 ? [] : starts.slice(first + 1, first + 3);
  if (!next.some(({ label, value }) => mayName(label, MONEY_ROLES) && isValue(value))) return undefined;
  const rows: Row[] = [];
  let open: Row | undefined;
  fieldsOf(text).forEach((field, index) => {
    const line = index + 1;
    if (opensParagraph(field)) rows.push((open = { cells: [field.value], line, endLine: line }));
    else if (open && field.label) Object.assign(open, { cells: [...open.cells, field.value], endLine: line });
    else {
      rows.push({ cells: [field.text], line, endLine: line });
      open = undefined;
    }
  });
  return rows;
}

function fieldsOf(content: string) {
  return splitLines(content).map((line) => {
    const text = line.trim();
    const [, label = '', value = ''] = FIELD.exec(text) ?? [];
    return { text, label, value };
  });
}

function opensParagraph({ label, value }: { label: string; value: string }): boolean {
  return mayName(label, DATE_ROLES) && isDate(value);
}
