import currencies from '../../../../../resources/banks/currencies.json' with { type: 'json' };

const CODES = new Set(Intl.supportedValuesOf('currency'));
const SYMBOLS = new Map<string, string | null>(Object.entries(currencies.symbols));

/** The ISO code for a code or symbol; null for a symbol that several currencies share; else undefined. */
export function currencyOf(word: string): string | null | undefined {
  if (CODES.has(word)) return word;
  const symbol = word.toLowerCase().replace(/\.$/, '');
  return SYMBOLS.has(symbol) || !/^\p{Sc}$/u.test(symbol) ? SYMBOLS.get(symbol) : null;
}

/** The currency that a header or title names, as in `Amount (EUR)`, `CAD$` or `Betrag in €`. */
export function currencyIn(text: string): string | null {
  const words = text.match(/[A-Z]{3}(?!\p{L})(?<!\p{L}{4})|\p{L}*\p{Sc}|\p{L}+/gu) ?? [];
  for (const word of words.toReversed()) {
    const code = currencyOf(word);
    if (code) return code;
  }
  return null;
}

export function currencyIs(
  trait: 'three_decimals' | 'no_decimals' | 'day_first' | 'priced_in_cents',
  code: string | null,
): boolean {
  return code !== null && currencies[trait].includes(code);
}
