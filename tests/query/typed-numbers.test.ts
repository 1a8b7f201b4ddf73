import { expect, test } from 'vitest';
import { readNumber } from '../../src/renderer/ui/typed-number.ts';

test.each([
  ['en', '-1,234.50', '-1234.50'],
  ['en', '.5', '0.5'],
  ['en', '9223372036854775807', '9223372036854775807'],
  ['en', '12,50', undefined],
  ['en', '-', undefined],
  ['en-IN', '12,34,567', '1234567'],
  ['de', '−1.234,5', '-1234.5'],
  ['de', '12.5', '12.5'],
  ['de', '1.2,5', undefined],
  ['fr', '1 234,5', '1234.5'],
])('in %s, a filter reads %s as %s', (locale, typed, exact) => {
  expect(readNumber(typed, locale)).toBe(exact);
});
