import { BOOL, type DataType, decimal, FLOAT64, INT64, NULL, STRING } from '../engine/compile/data-type.ts';

const MOST_DECIMAL_DIGITS = 38;
/** A double is printed with at most this many digits, so a longer number was never one. */
const MOST_FLOAT_DIGITS = 17;
/** Room for larger values in later fetches, which still leaves room for a longer fraction. */
const WHOLE_DIGITS = 19;
const INT64_RANGE = 2n ** 63n;
const PLAIN_NUMBER = /^-?(\d+)(?:\.(\d+))?$/;

/**
 * What a database says of a column. `exact` is a decimal whose size only its values tell; a `claimed` type is one
 * that the database does not enforce.
 */
export type Declared = DataType | { kind: 'exact' } | { kind: 'claimed'; type: DataType };

const ISO_TIME = /^(\d{4}-\d\d-\d\d)([ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?Z?)?$/;

function bearsOut(type: DataType, kind: string, text: string): boolean {
  if (type.kind === 'float64') return kind === 'number';
  const [, day, time] = ISO_TIME.exec(text) ?? [];
  const real = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  return real && (type.kind === 'timestamp' || time === undefined);
}

/** Follows one column's values to the narrowest type that holds all of them unchanged. */
export class ColumnValues {
  #declared: Declared | undefined;
  readonly #seen = { text: false, bool: false, number: false };
  #integerDigits = 1;
  #scale = 0;
  /** Some number has an exponent, or is not finite. */
  #irregular = false;
  #pastInt64 = false;
  #pastFloat = false;

  constructor(declared?: Declared) {
    this.#declared = declared;
  }

  see(kind: 'text' | 'bool' | 'number', text: string): void {
    const declared = this.#declared;
    this.#seen[kind] = true;
    if (declared?.kind === 'claimed' && !bearsOut(declared.type, kind, text)) this.#declared = undefined;
    if (declared?.kind === 'decimal') this.#irregular ||= text === 'NaN';
    else if (
      declared?.kind === 'exact' ||
      (kind === 'number' && (!declared || declared.kind === 'claimed'))
    ) {
      this.#measure(text);
    }
  }

  #measure(text: string): void {
    const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
    if (whole === undefined) {
      this.#irregular = true;
      return;
    }
    this.#integerDigits = Math.max(this.#integerDigits, whole.length);
    this.#scale = Math.max(this.#scale, fraction.length);
    if (text.length < MOST_FLOAT_DIGITS - 1) return;
    if (fraction)
      this.#pastFloat ||= (whole + fraction).replaceAll(/^0+|0+$/g, '').length > MOST_FLOAT_DIGITS;
    else {
      this.#pastFloat ||= !Number.isSafeInteger(Number(text));
      this.#pastInt64 ||= BigInt(text) >= INT64_RANGE || BigInt(text) < -INT64_RANGE;
    }
  }

  type(): DataType {
    const declared = this.#declared;
    if (declared?.kind === 'exact') return this.#exactType();
    if (declared?.kind === 'claimed') return declared.type;
    if (declared) return this.#irregular ? STRING : declared;
    const { text, bool, number } = this.#seen;
    if (text || (bool && number)) return STRING;
    if (!number) return bool ? BOOL : NULL;
    if (this.#scale === 0 && !this.#irregular && !this.#pastInt64) return INT64;
    return this.#pastFloat ? this.#exactType() : FLOAT64;
  }

  /** Text keeps the digits that no decimal can. */
  #exactType(): DataType {
    const needed = this.#integerDigits + this.#scale;
    if (this.#irregular || needed > MOST_DECIMAL_DIGITS) return STRING;
    return decimal(Math.min(MOST_DECIMAL_DIGITS, Math.max(needed, WHOLE_DIGITS + this.#scale)), this.#scale);
  }
}

/** A database's `decimal(precision, scale)`. */
export const declaredDecimal = (precision: number, scale: number): Declared =>
  precision >= 1 && precision <= MOST_DECIMAL_DIGITS && scale >= 0 && scale <= precision
    ? decimal(precision, scale)
    : { kind: 'exact' };
