import { connect } from 'node:net';
import mysql, { type FieldPacket } from 'mysql2';
import { unescapeUrl } from '../../../shared/config/secrets.ts';
import { DATE, decimal, FLOAT64, INT64, STRING, TIMESTAMP } from '../../engine/compile/data-type.ts';
import { type Declared, declaredDecimal } from '../column-types.ts';
import { type Batch, BATCH_ROWS, type Driver } from './driver.ts';

const { Types } = mysql;
const UNSIGNED_FLAG = 32;
const UINT64 = decimal(20, 0);

const TYPES = new Map<number | undefined, Declared>([
  ...[Types.TINY, Types.SHORT, Types.INT24, Types.LONG, Types.LONGLONG, Types.YEAR].map(
    (type) => [type, INT64] as const,
  ),
  [Types.FLOAT, FLOAT64],
  [Types.DOUBLE, FLOAT64],
  [Types.BIT, UINT64],
  [Types.DATE, DATE],
  [Types.DATETIME, TIMESTAMP],
  [Types.TIMESTAMP, TIMESTAMP],
]);

function declaredType({ columnType, flags, decimals, columnLength = 0 }: FieldPacket): Declared {
  const unsigned = (Number(flags) & UNSIGNED_FLAG) !== 0;
  if (columnType === Types.LONGLONG && unsigned) return UINT64;
  if (columnType !== Types.NEWDECIMAL) return TYPES.get(columnType) ?? STRING;
  // The length counts the point and the sign.
  return declaredDecimal(columnLength - Number(decimals > 0) - Number(!unsigned), decimals);
}

/** A date of zeros is how MySQL writes that there is none. */
const typeCast: mysql.TypeCast = (field, next) => {
  const value: unknown = next();
  if (field.type === 'BIT') return value instanceof Buffer ? BigInt(`0x${value.toString('hex')}`) : value;
  const isTime = field.type === 'DATE' || field.type === 'DATETIME' || field.type === 'TIMESTAMP';
  return isTime && typeof value === 'string' && value.startsWith('0000-00-00') ? null : value;
};

/** Only these parts of the address are passed on: the driver's other options could allow several statements. */
function optionsOf(url: URL): mysql.ConnectionOptions & { host: string; port: number } {
  const parameter = (...names: string[]) => names.map((name) => url.searchParams.get(name)).find(Boolean);
  const ssl = parameter('ssl-mode', 'sslmode', 'ssl')?.toLowerCase() ?? 'disabled';
  return {
    host: url.hostname.replaceAll(/[[\]]/g, '') || 'localhost',
    port: Number(url.port || 3306),
    user: unescapeUrl(url.username) || (parameter('user') ?? undefined),
    password: unescapeUrl(url.password) || (parameter('password') ?? undefined),
    database: unescapeUrl(url.pathname.slice(1)) || undefined,
    ...(!/^(disabled?|false|0)$/.test(ssl) && {
      ssl: { rejectUnauthorized: ssl !== 'no-verify', verifyIdentity: ssl !== 'no-verify' },
    }),
    charset: 'utf8mb4',
    flags: ['-LOCAL_FILES'],
    supportBigNumbers: true,
    bigNumberStrings: true,
    dateStrings: true,
    jsonStrings: true,
    connectTimeout: 0,
  };
}

export const query: Driver = async function* (address, sql, { signal }) {
  const options = optionsOf(new URL(address));
  const socket = connect(options);
  const client = mysql.createConnection({ ...options, stream: socket });
  client.on('error', () => {});
  const close = () => socket.destroy(new Error('The connection was closed.'));
  signal.addEventListener('abort', close);
  try {
    // Set for the session, it also covers statements that commit by themselves.
    await client.promise().query('SET SESSION TRANSACTION READ ONLY');
    await client.promise().query("SET time_zone = '+00:00'");
    const batch: Batch = { columns: [], rows: [] };
    const statement = client.query({ sql, rowsAsArray: true, typeCast });
    statement.on('fields', (fields?: FieldPacket[]) => {
      batch.columns = (fields ?? []).map((field) => ({ name: field.name, declared: declaredType(field) }));
    });
    const stream = statement.stream({ highWaterMark: BATCH_ROWS });
    // A connection that is lost in mid-query tells the client, and not the query.
    client.on('error', (error: Error) => stream.destroy(error));
    for await (const row of stream) {
      if (batch.rows.push(row as unknown[]) === BATCH_ROWS) yield { ...batch, rows: batch.rows.splice(0) };
    }
    yield batch;
    await client.promise().end();
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
};
