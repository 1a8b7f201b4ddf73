/** A number as the user's locale writes it, as exact text; undefined if it is none. */
export function readNumber(typed: string, locale?: string): string | undefined {
  const parts = new Intl.NumberFormat(locale).formatToParts(1_111_111.1);
  const [group, point] = ['group', 'decimal'].map((type) => parts.find((part) => part.type === type)?.value);
  const [, sign, digits = ''] = /^([-−]?)(.*)$/.exec(typed.replaceAll(/\s/g, ''))!;
  const [whole = '', fraction, ...more] = digits.split(point!);
  const isGrouped = /^[1-9]\d{0,2}(?:_\d{2,3})*_\d{3}$/.test(whole.replaceAll(group!, '_'));
  const text = `${(isGrouped ? whole.replaceAll(group!, '') : whole) || '0'}${fraction ? `.${fraction}` : ''}`;
  if (!digits || more.length > 0 || !/^\d+(?:\.\d+)?$/.test(text)) return undefined;
  return sign ? `-${text}` : text;
}

/** The inverse of `readNumber`, for a field's first text. */
export const writeNumber = (exact: string) => exact.replace('.', (1.1).toLocaleString().charAt(1));
