/** The words that DuckDB reserves and that a pipeline, a table or a column might well be called. */
const RESERVED =
  /^(?:all|check|column|default|end|from|group|limit|order|primary|select|table|to|union|window)$/i;

/** A name as a person would type it in a query: quoted only where it has to be. */
export const sqlName = (...parts: string[]) =>
  parts
    .map((part) =>
      /^[a-z_]\w*$/i.test(part) && !RESERVED.test(part) ? part : `"${part.replaceAll('"', '""')}"`,
    )
    .join('.');
