import { type DataType, decimal } from '../data-type.ts';

export const MAX_PRECISION = 38;

const INTEGER_DIGITS: Partial<Record<DataType['kind'], number>> = { int8: 3, int16: 5, int32: 10, int64: 20 };

export interface Digits {
  precision: number;
  scale: number;
}

export const bitsOf = (type: DataType) => Number(type.kind.replace(/\D+/, ''));

export const fitsInteger = (value: bigint, type: DataType) => BigInt.asIntN(bitsOf(type), value) === value;

/** The decimal that holds every value of an integer or decimal type. */
export const digitsOf = (type: DataType): Digits =>
  type.kind === 'decimal' ? type : { precision: INTEGER_DIGITS[type.kind]!, scale: 0 };

export const wholeDigits = ({ precision, scale }: Digits) => precision - scale;

export const boundedDecimal = (precision: number, scale: number) =>
  decimal(Math.min(precision, MAX_PRECISION), Math.min(scale, MAX_PRECISION));
