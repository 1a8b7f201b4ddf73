import { DATE, decimal, FLOAT64, INT32, INT64, STRING, TIMESTAMP, TIMESTAMP_NTZ } from '../../data-type.ts';
import { call, type Expr, literal, raisingCall, text } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { type Mode, orFail, strict } from '../guards.ts';
import {
  countsMonths,
  DAY_TIME,
  INTERVAL_UNITS,
  intervalLength,
  intervalOfLength,
  type TimeUnit,
  UNIT_SIZES,
  unitsOf,
  YEAR_MONTH,
} from '../interval-types.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { castArgument, constant, fn, type FunctionTable, int, sql, withTry } from '../signature.ts';

const SECONDS = decimal(8, 6);
const WEEKDAYS = [
  'MO MON MONDAY',
  'TU TUE TUESDAY',
  'WE WED WEDNESDAY',
  'TH THU THURSDAY',
  'FR FRI FRIDAY',
  'SA SAT SATURDAY',
  'SU SUN SUNDAY',
];

/** Each field's template, and its names in `extract`. */
const FIELDS = {
  year: ['year(#0)', 'y years yr yrs'],
  yearofweek: ['isoyear(#0)', ''],
  quarter: ['quarter(#0)', 'qtr'],
  month: ['month(#0)', 'mon mons months'],
  week: ['weekofyear(#0)', 'w weeks'],
  day: ['day(#0)', 'd days'],
  dayofweek: ['dayofweek(#0) + 1', 'dow'],
  dayofweek_iso: ['isodow(#0)', 'dow_iso'],
  doy: ['dayofyear(#0)', ''],
  hour: ['hour(#0)', 'h hours hr hrs'],
  minute: ['minute(#0)', 'm min mins minutes'],
  second: ['second(#0)', 's sec seconds secs'],
} as const;
type Field = keyof typeof FIELDS;

const DATE_LEVELS = { year: 'year yyyy yy', quarter: 'quarter', month: 'month mm mon', week: 'week' };
const TIME_LEVELS = {
  ...DATE_LEVELS,
  day: 'day dd',
  hour: 'hour',
  minute: 'minute',
  second: 'second',
  millisecond: 'millisecond',
  microsecond: 'microsecond',
};

const whole = (template: string, ...args: Expr[]) => call(INT32, `CAST(${template} AS INTEGER)`, ...args);
const field = (name: Field, kind = 'date') => fn(kind, (value) => whole(FIELDS[name][0], value));
const wordList = (words: string) =>
  words
    .split(' ')
    .map((word) => `'${word}'`)
    .join(', ');
const asSeconds = (micros: string, value: Expr) =>
  call(SECONDS, `CAST(CAST(${micros} AS DECIMAL(8,0)) * 0.000001 AS DECIMAL(8,6))`, value);

function intervalField(name: Field, value: Expr): Expr {
  const [from, to] = unitsOf(value.type).map((unit) => INTERVAL_UNITS.indexOf(unit));
  const index = INTERVAL_UNITS.findIndex((unit) => unit === name);
  const unit = INTERVAL_UNITS[index];
  if (!unit || index < from! || index > to!) refuse(`This interval has no field "${name}".`);
  const length = intervalLength(value);
  if (unit === 'year' || unit === 'day') return whole(`#0 // ${UNIT_SIZES[unit]}`, length);
  const rest = `#0 % ${UNIT_SIZES[INTERVAL_UNITS[index - 1]!]}`;
  return unit === 'second'
    ? asSeconds(rest, length)
    : call({ kind: 'int8' }, `CAST(${rest} // ${UNIT_SIZES[unit]} AS TINYINT)`, length);
}

function extract(written: Expr, value: Expr): Expr {
  const asked = constant(written, 'field').toLowerCase();
  const name = (Object.keys(FIELDS) as Field[]).find(
    (one) => one === asked || FIELDS[one][1].split(' ').includes(asked),
  );
  if (!name || !asked) refuse(`There is no date field "${asked}".`);
  if (value.type.kind === 'interval') return intervalField(name, value);
  const moment = castArgument(value, ['hour', 'minute', 'second'].includes(name) ? 'timestamp' : 'date');
  return name === 'second' ? asSeconds('microsecond(#0)', moment) : whole(FIELDS[name][0], moment);
}

/** An unknown level gives null. */
function truncate(levels: Record<string, string>, value: Expr, level: Expr): Expr {
  const branches = Object.entries(levels).map(
    ([unit, names]) => `WHEN lower(#1) IN (${wordList(names)}) THEN date_trunc('${unit}', #0)`,
  );
  return call(value.type, `CAST(CASE ${branches.join(' ')} END AS ${value.type.kind})`, value, level);
}

const addDays = (operator: string) =>
  fn('date integer', (date, days) =>
    days.type.kind === 'int64'
      ? refuse('The number of days must be an int, not a bigint.')
      : raisingCall(DATE, `#0 ${operator} #1`, date, days),
  );

function timeUnit(written: Expr): TimeUnit {
  const unit = constant(written, 'unit').toLowerCase().replace('dayofyear', 'day');
  return Object.hasOwn(UNIT_SIZES, unit) ? (unit as TimeUnit) : refuse(`There is no unit "${unit}".`);
}

/** The sum of amounts of units, in months or in microseconds. */
function total(units: TimeUnit[], amounts: Expr[]): Expr {
  const terms = units.map((unit, index) => `CAST(#${index} AS DECIMAL(26,6)) * ${UNIT_SIZES[unit]}`);
  return raisingCall(
    INT64,
    `CAST(${terms.join(' + ')} AS BIGINT)`,
    ...units.map((_, index) => amounts[index] ?? int(0)),
  );
}

function timestampDiff(written: Expr, start: Expr, end: Expr): Expr {
  const unit = timeUnit(written);
  if (!countsMonths(unit))
    return call(INT64, `(epoch_us(#1) - epoch_us(#0)) // ${UNIT_SIZES[unit]}`, start, end);
  // Months count only when the day and the time are reached too, even at the end of a short month.
  const packed = (hole: string) =>
    `((year(${hole}) * 12 + month(${hole})) * ${32n * UNIT_SIZES.day} + epoch_us(${hole}) - epoch_us(date_trunc('month', ${hole})))`;
  return call(
    INT64,
    `(${packed('#1')} - ${packed('#0')}) // ${32n * UNIT_SIZES.day * UNIT_SIZES[unit]}`,
    start,
    end,
  );
}

function monthsBetween(end: Expr, start: Expr, rounded = literal({ kind: 'bool' }, true)): Expr {
  const seconds = (hole: string) =>
    `(day(${hole}) * 86400 + hour(${hole}) * 3600 + minute(${hole}) * 60 + second(${hole}))`;
  const sameDay = 'day(#0) = day(#1) OR (day(#0) = day(last_day(#0)) AND day(#1) = day(last_day(#1)))';
  const months = call(
    FLOAT64,
    `(year(#0) - year(#1)) * 12 + month(#0) - month(#1) + if(${sameDay}, 0, ${seconds('#0')} - ${seconds('#1')}) / 2678400e0`,
    end,
    start,
  );
  return call(
    FLOAT64,
    'CASE WHEN #0 THEN floor(#1 * 1e8 + 0.5) / 1e8 WHEN NOT #0 THEN #1 END',
    rounded,
    months,
  );
}

function shiftZone(value: Expr, zone: Expr, direction: 'from' | 'to'): Expr {
  return strict(
    [value],
    orFail(scalarCall(TIMESTAMP, 'shiftZone', value, zone, direction), [zone], 'is not a time zone'),
  );
}

const attemptDate = (...parts: Expr[]) =>
  call(DATE, "TRY_CAST(printf('%04d-%d-%d', #0, #1, #2) AS DATE)", ...parts);

function makeTimestamp(mode: Mode, ...args: Expr[]): Expr {
  const time = [args[3]!, args[4]!, sparkCast(args[5]!, decimal(16, 6))];
  const valid = '#1 BETWEEN 0 AND 23 AND #2 BETWEEN 0 AND 59 AND #3 BETWEEN 0 AND 60';
  const template = `CASE WHEN ${valid} THEN #0 + to_microseconds(CAST((#1 * 3600 + #2 * 60 + CAST(#3 AS DECIMAL(20,6))) * 1000000 AS BIGINT)) END`;
  const local = orFail(
    call(TIMESTAMP, template, attemptDate(...args.slice(0, 3)), ...time),
    args.slice(0, 6),
    'are not a date and a time',
    mode,
  );
  return args[6] ? shiftZone(local, args[6], 'to') : local;
}

const sinceEpoch = (size: bigint) =>
  fn('any', (value) => {
    if (value.type.kind !== 'timestamp') refuse('The argument must be a timestamp.');
    return call(
      INT64,
      `(epoch_us(#0) - (epoch_us(#0) % ${size} + ${size}) % ${size}) // ${size}`,
      sparkCast(value, TIMESTAMP),
    );
  });

const fromEpoch = (size: bigint) =>
  fn('integer', (count) =>
    orFail(
      call(TIMESTAMP, `make_timestamp(TRY_CAST(CAST(#0 AS HUGEINT) * ${size} AS BIGINT))`, count),
      [count],
      'is too far from 1970',
    ),
  );

export const DATES: FunctionTable = {
  year: field('year'),
  quarter: field('quarter'),
  month: field('month'),
  weekofyear: field('week'),
  'day, dayofmonth': field('day'),
  dayofweek: field('dayofweek'),
  weekday: fn('date', (date) => whole('isodow(#0) - 1', date)),
  dayofyear: field('doy'),
  hour: field('hour', 'timestamp'),
  minute: field('minute', 'timestamp'),
  second: field('second', 'timestamp'),
  dayname: sql('date', STRING, "strftime(#0, '%a')"),
  monthname: sql('date', STRING, "strftime(#0, '%b')"),
  'date_part, datepart': fn('string any', extract),
  'date_add, dateadd': addDays('+'),
  date_sub: addDays('-'),
  add_months: fn('date int', (date, months) =>
    raisingCall(DATE, 'CAST(#0 + to_months(#1) AS DATE)', date, months),
  ),
  timestampadd: fn('string bigint timestamp', (written, amount, moment) => {
    const unit = timeUnit(written);
    return raisingCall(
      TIMESTAMP,
      `#0 + ${countsMonths(unit) ? 'to_months' : 'to_microseconds'}(CAST(#1 * ${UNIT_SIZES[unit]} AS ${countsMonths(unit) ? 'INTEGER' : 'BIGINT'}))`,
      moment,
      amount,
    );
  }),
  'datediff, date_diff': fn('date date', (end, start) => whole('#0 - #1', end, start)),
  timestampdiff: fn('string timestamp timestamp', timestampDiff),
  months_between: fn('timestamp timestamp boolean?', monthsBetween),
  last_day: sql('date', DATE, 'last_day(#0)'),
  next_day: fn('date string', (date, name) => {
    const day = call(
      INT32,
      `CASE ${WEEKDAYS.map((names, index) => `WHEN upper(#0) IN (${wordList(names)}) THEN ${index + 1}`).join(' ')} END`,
      name,
    );
    return strict(
      [date],
      call(
        DATE,
        '#0 + CAST((#1 - isodow(#0) + 6) % 7 + 1 AS INTEGER)',
        date,
        orFail(day, [name], 'is not a day of the week'),
      ),
    );
  }),
  trunc: fn('date string', (date, level) => truncate(DATE_LEVELS, date, level)),
  date_trunc: fn('string timestamp', (level, moment) => truncate(TIME_LEVELS, moment, level)),
  make_date: fn('int int int', (...parts) => orFail(attemptDate(...parts), parts, 'are not a date')),
  ...withTry('make_timestamp', 'int int int int int number string?', makeTimestamp),
  make_ym_interval: fn('int? int?', (...amounts) =>
    intervalOfLength(YEAR_MONTH, total(['year', 'month'], amounts)),
  ),
  make_dt_interval: fn('int? int? int? number?', (...amounts) =>
    intervalOfLength(DAY_TIME, total(['day', 'hour', 'minute', 'second'], amounts)),
  ),
  make_interval: fn('int? int? int? int? int? int? number?', (...amounts) => {
    const months = intervalOfLength(YEAR_MONTH, total(['year', 'month'], amounts));
    const rest = intervalOfLength(
      DAY_TIME,
      total(['week', 'day', 'hour', 'minute', 'second'], amounts.slice(2)),
    );
    return call({ kind: 'interval' }, '#0 + #1', months, rest);
  }),
  unix_date: fn('date', (date) => whole("#0 - DATE '1970-01-01'", date)),
  date_from_unix_date: fn('int', (days) => raisingCall(DATE, "DATE '1970-01-01' + #0", days)),
  unix_seconds: sinceEpoch(UNIT_SIZES.second),
  unix_millis: sinceEpoch(UNIT_SIZES.millisecond),
  unix_micros: sinceEpoch(UNIT_SIZES.microsecond),
  timestamp_seconds: fn('number', (seconds) => sparkCast(seconds, TIMESTAMP)),
  timestamp_millis: fromEpoch(UNIT_SIZES.millisecond),
  timestamp_micros: fromEpoch(UNIT_SIZES.microsecond),
  from_utc_timestamp: fn('timestamp string', (moment, zone) => shiftZone(moment, zone, 'from')),
  to_utc_timestamp: fn('timestamp string', (moment, zone) => shiftZone(moment, zone, 'to')),
  convert_timezone: fn('string any any?', (...args) => {
    const [from, to, moment] = args.length === 3 ? args : [text('UTC'), ...args];
    const instant = shiftZone(castArgument(moment!, 'timestamp'), from!, 'to');
    return sparkCast(shiftZone(instant, castArgument(to!, 'string'), 'from'), TIMESTAMP_NTZ);
  }),
};
