import { createHash } from 'node:crypto';
import type { Reading, ReadingChoices } from '../../../../../shared/bank-reading.ts';
import { scanAmount } from '../../text/amounts.ts';
import { currencyIn, currencyOf } from '../../text/currencies.ts';
import { fold } from '../../text/fold.ts';
import { sole } from '../tally.ts';
import { languageOf, MONEY_ROLES } from '../words/header-roles.ts';
import { findKnownLayout, type KnownLayout } from '../words/known-layouts.ts';
import type { Language } from '../words/vocabulary.ts';
import { type Column, profileColumns, withRole } from './columns.ts';
import type { Row } from './grid.ts';
import type { Table } from './tables.ts';
import { currencyInTitles } from './titles.ts';

/** What is known of a file from outside its bytes. */
export interface Context {
  fileName: string;
  choices: ReadingChoices;
  siblings: readonly Reading[];
  knownLayouts: readonly KnownLayout[];
}

/** All that the decisions about one table can draw on. */
export interface Clues extends Omit<Context, 'knownLayouts'> {
  table: Table;
  columns: Column[];
  /** The rows above the table. */
  titles: Row[];
  layout: string;
  known: KnownLayout | undefined;
  language: Language | undefined;
  /** The file's currency, if it shows just one. */
  currency: string | null;
}

/** One choice of a reading, with the reason for it. */
export interface Decision<T> {
  value: T;
  /** `habit` rests on what is usual; `open` means that the user must be asked, among `rivals`. */
  basis: 'proof' | 'habit' | 'open';
  reason?: string;
  rivals?: T[];
}

export function gatherClues(table: Table, titles: Row[], context: Context): Clues {
  const columns = profileColumns(table);
  const layout = layoutKey(table, columns);
  return {
    ...context,
    siblings: context.siblings.filter((sibling) => sibling.layout === layout),
    table,
    columns,
    titles,
    layout,
    known: findKnownLayout(table.headers, context.knownLayouts),
    language: languageOf(table.headers),
    currency: soleCurrency(columns) ?? currencyInTitles(titles),
  };
}

/** The names of the columns; without names, their number and where the dates and the longest text stand. */
function layoutKey({ headers }: Table, columns: Column[]): string {
  const outline = () => {
    const dates = columns.filter(({ shape }) => shape === 'date');
    const separators = dates[0]?.values[0]?.replaceAll(/[\p{L}\d]/gu, '')[0];
    const text = columns.find(({ shape, filled }) => shape === 'text' && filled > 0.9);
    return [columns.length, dates.map(({ number }) => number), separators, text?.number];
  };
  const traits = headers.length > 0 ? headers.map(fold) : outline();
  return createHash('sha256').update(JSON.stringify(traits)).digest('hex').slice(0, 12);
}

function soleCurrency(columns: Column[]): string | undefined {
  const money = columns.filter(
    ({ shape, role }) => shape === 'number' && (!role || role === 'balance' || MONEY_ROLES.includes(role)),
  );
  return sole([
    ...money.flatMap(({ header, values }) => currencyIn(header) ?? scanAmount(values[0]!)?.currency ?? []),
    ...withRole(columns, 'currency').flatMap(({ values }) =>
      values.flatMap((value) => currencyOf(value) ?? []),
    ),
  ]);
}

/** What the other files of this layout have settled, if they agree. */
export function fromSiblings<K extends Reading['settled'][number]>(
  { siblings }: Clues,
  key: K,
): Reading[K] | undefined {
  return sole(siblings.filter(({ settled }) => settled.includes(key)).map((sibling) => sibling[key]));
}
