import { roundDecimal } from './decimals.ts';
import { groupThousands } from './java-format.ts';

/** The part of Java's `DecimalFormat` that is supported. */
export const DECIMAL_FORMAT = /^([^#0,.;'‰¤-]*)([#,]*[0,]*)(?:\.(0*)(#*))?([^#0,.;'‰¤E-]*)$/;
/** Spark's own formats, for `to_char` and `to_number`. */
export const NUMBER_FORMAT =
  /^(S|MI)?(\$?)((?:[09]+(?:[,G][09]+)*)?)(?:([.D])([09]*)(?!.*\$))?(\$?)(S|MI|PR)?$/;

/** `format` is a count of places or a pattern. A double is rounded by its exact binary value. */
export function formatNumber(value: string, kind: string, format: string): string | undefined {
  const pattern = format.startsWith('places ')
    ? `#,##0.${'0'.repeat(Number(format.slice(7)))}`
    : format || '#,##0';
  const [, prefix, whole, fixed = '', optional = '', suffix] = DECIMAL_FORMAT.exec(pattern)!;
  const sign = value.startsWith('-') ? '-' : '';
  if (!Number.isFinite(Number(value))) return value.replace('Infinity', '∞');
  const percent = `${prefix}${suffix}`.includes('%');
  const places = fixed.length + optional.length;
  let magnitude = value.replace('-', '');
  if (kind.startsWith('float')) {
    const double =
      (kind === 'float32' ? Math.fround(Number(magnitude)) : Number(magnitude)) * (percent ? 100 : 1);
    magnitude =
      (String(double).split('.')[1] ?? '').length === places + 1 ? double.toFixed(20) : String(double);
  } else if (percent) magnitude += 'e2';
  const [digits, fraction = ''] = roundDecimal(magnitude, String(places), 'half-even')!.split('.');
  const shown = fraction.replace(/0+$/, '').padEnd(fixed.length, '0');
  const least = whole!.replaceAll(/[#,]/g, '').length || Number(fixed === '' || (!shown && digits === '0'));
  const padded = digits!.replace(/^0+/, '').padStart(least, '0');
  const grouped = whole!.includes(',')
    ? groupThousands(padded, whole!.length - whole!.lastIndexOf(',') - 1)
    : padded;
  return `${sign}${prefix}${grouped}${shown && '.'}${shown}${suffix}`;
}

export function toNumber(text: string, format: string): string | undefined {
  const [, lead, dollar, whole, point, fraction = '', dollarAfter, trail] = NUMBER_FORMAT.exec(format)!;
  const sign = (token?: string) => (token === 'S' ? '[+-]?' : token === 'MI' ? '-?' : '');
  const body = `${sign(lead)}${dollar && '\\$'}([\\d, ]*)${point ? '(?:\\.(\\d*))?' : '()'}${dollarAfter && '\\$'}${sign(trail)}`;
  const bare = trail === 'PR' ? text.replace(/^(\s*)<(.*)>/, '$1$2') : text;
  const match = new RegExp(`^\\s*${body}\\s*$`).exec(bare);
  if (!match) return undefined;
  const [written, places = ''] = [match[1]!.replaceAll(' ', ''), match[2]];
  const [groups, wanted] = [written.split(',').reverse(), whole!.split(/[,G]/).reverse()];
  const fits = wanted.every((group, index) => {
    const size = groups[index]?.length ?? 0;
    return group.startsWith('0') ? size === group.length : size <= group.length;
  });
  if (!fits || groups.length > wanted.length || places.length > fraction.length) return undefined;
  return `${bare !== text || text.includes('-') ? '-' : ''}${written.replaceAll(',', '') || 0}.${places || 0}`;
}

/** A number that does not fit the format, in its digits or its places, is shown as "#" marks. */
export function numberToText(value: string, format: string): string {
  const [, lead, dollar, whole, point, fraction = '', dollarAfter, trail] = NUMBER_FORMAT.exec(format)!;
  const negative = value.startsWith('-');
  const [before, after = ''] = value.replace(/^-?0*/, '').split('.') as [string, string?];
  const slots = whole!.replaceAll(/[,G]/g, '').length;
  const places = after.replace(/0+$/, '');
  const fits = before.length <= slots && places.length <= fraction.length;
  const digits = Array.from(fits ? before.padStart(slots) : '#'.repeat(slots));
  let body = '';
  for (const [group] of whole!.matchAll(/[09]+|./g)) {
    if (/[,G]/.test(group)) body += /[\d#]$/.test(body) ? ',' : ' ';
    else
      body += digits
        .splice(0, group.length)
        .join('')
        .replaceAll(' ', group.startsWith('0') ? '0' : ' ');
  }
  const sign = (token?: string) =>
    token === 'S' || token === 'MI' ? (negative ? '-' : token === 'S' ? '+' : ' ') : '';
  const opening = trail === 'PR' && negative ? '<' : sign(lead);
  const closing = trail === 'PR' ? (negative ? '>' : '  ') : sign(trail);
  // A sign takes the place of the zero before the point.
  if (point && (dollar || opening.trim() === '')) body = body.replace(/ $/, '0');
  if (point) body += `.${fits ? places.padEnd(fraction.length, '0') : '#'.repeat(fraction.length)}`;
  if (body.endsWith('.')) body = `${body.slice(0, -1)} `;
  const signed = dollar ? opening + dollar + body : body.replace(/^ */, (spaces) => spaces + opening);
  return signed + dollarAfter + closing;
}
