import layouts from '../../../../../../resources/banks/layouts.json' with { type: 'json' };
import type { DateOrder, Sign } from '../../../../../shared/bank-reading.ts';
import { fold } from '../../text/fold.ts';

/** A bank's habits that its files do not always show. They settle a tie and never overrule a file. */
export interface KnownLayout {
  bank: string;
  /** A file is of this layout when it has all of these. */
  headers: string[];
  date_order?: DateOrder;
  sign?: Sign;
  fees_included?: boolean;
}

export const KNOWN_LAYOUTS = layouts as KnownLayout[];

export function findKnownLayout(headers: string[], known: readonly KnownLayout[]): KnownLayout | undefined {
  const present = new Set(headers.map(fold));
  return known.find((layout) => layout.headers.every((header) => present.has(fold(header))));
}
