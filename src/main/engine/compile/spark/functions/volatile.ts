import { type DataType, DATE, FLOAT64, STRING, TIMESTAMP, TIMESTAMP_NTZ } from '../../data-type.ts';
import { type Expr, literal, text } from '../../expr.ts';
import { fn, type FunctionTable, type SparkFunction } from '../signature.ts';

let draws = 0;

export function clock(type: DataType, now: Date): Expr {
  const instant = now.toISOString().slice(0, type.kind === 'date' ? 10 : -1);
  return { kind: 'call', type, template: '#0', args: [literal(type, instant)], volatile: true };
}

const current = (type: DataType): SparkFunction => ({
  signature: '',
  build: (_, { now }) => clock(type, now),
});

const random = (type: DataType, template: string) =>
  fn('', () => {
    return { kind: 'call', type, template, args: [], volatile: true, draw: ++draws };
  });

export const VOLATILE: FunctionTable = {
  'current_date, curdate': current(DATE),
  'current_timestamp, now': current(TIMESTAMP),
  localtimestamp: current(TIMESTAMP_NTZ),
  current_timezone: fn('', () => text('UTC')),
  'rand, random': random(FLOAT64, 'random()'),
  randn: random(FLOAT64, 'sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random())'),
  uuid: random(STRING, 'CAST(uuid() AS VARCHAR)'),
};
