/** The number `unscaled` × 10 to the power of minus `scale`. */
export interface Decimal {
  unscaled: bigint;
  scale: number;
}

export type Rounding = 'half-up' | 'half-even' | 'down' | 'floor' | 'ceiling';

/** Past any double, and small enough that a power of ten stays cheap. */
const LARGEST_EXPONENT = 2000;

const abs = (value: bigint) => (value < 0n ? -value : value);
const tenTo = (power: number) => 10n ** BigInt(power);

export function parseDecimal(text: string): Decimal | undefined {
  const [, sign, whole, fraction = '', exponent = 0] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? [];
  const scale = fraction.length - Number(exponent);
  if ((!whole && !fraction) || Math.abs(scale) > LARGEST_EXPONENT) return undefined;
  return { unscaled: BigInt(`${sign}${whole}${fraction}`), scale };
}

function divide(dividend: bigint, divisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / divisor;
  const twiceRest = abs(dividend % divisor) * 2n;
  const negative = dividend < 0n !== divisor < 0n;
  const away = {
    'half-up': twiceRest >= abs(divisor),
    'half-even': twiceRest > abs(divisor) || (twiceRest === abs(divisor) && quotient % 2n !== 0n),
    down: false,
    floor: negative && twiceRest > 0n,
    ceiling: !negative && twiceRest > 0n,
  }[rounding];
  return away ? quotient + (negative ? -1n : 1n) : quotient;
}

/** The unscaled value at another scale. */
export function rescale({ unscaled, scale }: Decimal, to: number, rounding: Rounding = 'half-up'): bigint {
  return to >= scale ? unscaled * tenTo(to - scale) : divide(unscaled, tenTo(scale - to), rounding);
}

export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale <= 0) return String(unscaled * tenTo(-scale));
  const digits = String(abs(unscaled)).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

export function roundDecimal(text: string, scale: string, rounding: string): string | undefined {
  const value = parseDecimal(text);
  const places = Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, Number(scale)));
  return value && formatDecimal(rescale(value, places, rounding as Rounding), places);
}

function exactResult(operator: string, a: Decimal, b: Decimal, scale: number): Decimal {
  if (operator === '*') return { unscaled: a.unscaled * b.unscaled, scale: a.scale + b.scale };
  const common = Math.max(a.scale, b.scale);
  const [x, y] = [rescale(a, common), rescale(b, common)];
  if (operator === '/') return { unscaled: divide(x * tenTo(scale), y, 'half-up'), scale };
  if (operator === 'div') return { unscaled: x / y, scale: 0 };
  return { unscaled: operator === '%' ? x % y : operator === '+' ? x + y : x - y, scale: common };
}

export function decimalArithmetic(
  operator: string,
  left: string,
  right: string,
  scale: string,
): string | undefined {
  if (!'+-*'.includes(operator) && Number(right) === 0) return undefined;
  const result = exactResult(operator, parseDecimal(left)!, parseDecimal(right)!, Number(scale));
  return formatDecimal(rescale(result, Number(scale)), Number(scale));
}
