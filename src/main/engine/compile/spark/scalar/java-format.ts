import { parseDecimal, rescale, roundDecimal } from './decimals.ts';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?(.?)/gs;

export const groupThousands = (digits: string, size = 3) =>
  digits.replace(/^\d+/, (whole) => whole.replaceAll(new RegExp(`\\B(?=(\\d{${size}})+$)`, 'g'), ','));

function scientific(magnitude: string, places: number): string {
  const { unscaled, scale } = parseDecimal(magnitude)!;
  const size = String(unscaled).length;
  const digits = String(rescale({ unscaled, scale: size - 1 }, places)).padEnd(places + 1, '0');
  const exponent = unscaled === 0n ? 0 : size - 1 - scale + digits.length - places - 1;
  const fraction = places > 0 ? `.${digits.slice(1, places + 1)}` : '';
  return `${digits[0]}${fraction}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

function signed(value: string, digits: string, flags: string, width: number): string {
  const negative = value.startsWith('-');
  const [open, close] = negative ? (flags.includes('(') ? '()' : '-') : (/[+ ]/.exec(flags)?.[0] ?? '');
  const [before, after] = [open ?? '', close ?? ''];
  const body = flags.includes(',') ? groupThousands(digits) : digits;
  return before + body.padStart(flags.includes('0') ? width - before.length - after.length : 0, '0') + after;
}

function convert(
  conversion: string,
  kind: string,
  value: string,
  flags: string,
  width: number,
  precision?: number,
): string | undefined {
  if (conversion === 'b') return kind === 'bool' ? value : String(kind !== 'null');
  if (conversion === 's' || kind === 'null')
    return conversion === 's' && /[0+ ,(#]/.test(flags) ? undefined : value.slice(0, precision);
  const magnitude = value.replace(/^-/, '');
  if (kind.startsWith('int') && precision === undefined) {
    if (conversion === 'd') return signed(value, magnitude, flags, width);
    if (conversion === 'c')
      return Number(value) >= 0 && Number(value) <= 0x10ffff
        ? String.fromCodePoint(Number(value))
        : undefined;
    const [base, prefix] = conversion === 'x' ? [16, '0x'] : conversion === 'o' ? [8, '0'] : [];
    if (!base) return undefined;
    const lead = flags.includes('#') ? prefix! : '';
    return (
      lead +
      signed(
        '',
        BigInt.asUintN(Number(kind.slice(3)), BigInt(value)).toString(base),
        flags,
        width - lead.length,
      )
    );
  }
  if (!kind.startsWith('float') || !'ef'.includes(conversion)) return undefined;
  if (!Number.isFinite(Number(value))) return value;
  const widened = kind === 'float32' ? String(Math.fround(Number(magnitude))) : magnitude;
  const digits =
    conversion === 'e'
      ? scientific(widened, precision ?? 6)
      : roundDecimal(widened, String(precision ?? 6), 'half-up')!;
  return signed(value, digits, flags, width);
}

/** Java's `String.format`. `tagged` holds each argument's kind of type, then its text. */
export function formatString(format: string, ...tagged: string[]): string | undefined {
  let [next, last, valid] = [0, -1, true];
  const result = format.replaceAll(
    SPECIFIER,
    (
      _,
      index: string | undefined,
      flags: string,
      width = '0',
      precision: string | undefined,
      letter: string,
    ) => {
      if (letter === '%' || letter === 'n') return letter === 'n' ? '\n' : '%';
      last = flags.includes('<') ? last : index ? Number(index) - 1 : next++;
      const [kind, value] = [tagged[last * 2], tagged[last * 2 + 1]!];
      const known = /^[sSbBdxXocCeEf]$/.test(letter) && (width !== '0' || !/[-0]/.test(flags));
      const text =
        kind && known
          ? convert(
              letter.toLowerCase(),
              kind,
              value,
              flags,
              Number(width),
              precision ? Number(precision) : undefined,
            )
          : undefined;
      valid &&= text !== undefined;
      const cased = letter < 'a' ? (text ?? '').toUpperCase() : (text ?? '');
      return flags.includes('-') ? cased.padEnd(Number(width)) : cased.padStart(Number(width));
    },
  );
  return valid ? result : undefined;
}
