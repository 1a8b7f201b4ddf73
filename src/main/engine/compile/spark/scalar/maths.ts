import { javaDouble, readDouble } from './number-text.ts';

/** JavaScript's are ports of the same library as Java's, and so agree in the last digit, as DuckDB's do not. */
export const MATH = {
  cbrt: Math.cbrt,
  // JavaScript corrects this one value.
  exp: (x) => (x === 1 ? 2.7182818284590455 : Math.exp(x)),
  expm1: Math.expm1,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  cot: (x) => 1 / Math.tan(x),
  sec: (x) => 1 / Math.cos(x),
  csc: (x) => 1 / Math.sin(x),
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  asinh: (x) => (x === -Infinity ? x : Math.log(x + Math.sqrt(x * x + 1))),
  acosh: (x) => Math.log(x + Math.sqrt(x * x - 1)),
  atanh: (x) => 0.5 * (Math.log1p(x) - Math.log1p(-x)),
  ln: (x) => (x <= 0 ? undefined : Math.log(x)),
  log2: (x) => (x <= 0 ? undefined : Math.log(x) / Math.log(2)),
  log10: (x) => (x <= 0 ? undefined : Math.log10(x)),
  log1p: (x) => (x <= -1 ? undefined : Math.log1p(x)),
} satisfies Record<string, (x: number) => number | undefined>;

export function math(name: string, value: string): string | undefined {
  const result = MATH[name as keyof typeof MATH](readDouble(value));
  return result === undefined ? undefined : javaDouble(result);
}

export const atan2 = (y: string, x: string) => javaDouble(Math.atan2(readDouble(y) + 0, readDouble(x) + 0));
export const hypot = (a: string, b: string) => javaDouble(Math.hypot(readDouble(a), readDouble(b)));
