import pg from 'pg';
import Cursor from 'pg-cursor';
import { BOOL, DATE, FLOAT64, INT64, STRING, TIMESTAMP } from '../../engine/compile/data-type.ts';
import { type Declared, declaredDecimal } from '../column-types.ts';
import { BATCH_ROWS, type Driver } from './driver.ts';

const { builtins } = pg.types;

const TYPES = new Map<number, Declared>([
  [builtins.BOOL, BOOL],
  [builtins.INT2, INT64],
  [builtins.INT4, INT64],
  [builtins.INT8, INT64],
  [builtins.FLOAT4, FLOAT64],
  [builtins.FLOAT8, FLOAT64],
  [builtins.DATE, DATE],
  [builtins.TIMESTAMP, TIMESTAMP],
  [builtins.TIMESTAMPTZ, TIMESTAMP],
]);

const asText = (text: string) => text;
const asTime = (text: string) => text.replace(/\+00(?=$| BC)/, '').replace(/^(\S+)(.*) BC$/, '$1 (BC)$2');

/** Values stay the text that the server sent: the driver's own parsing rounds numbers and shifts dates. */
const PARSERS = new Map<number, (text: string) => unknown>([
  [builtins.BOOL, (text) => text === 't'],
  [builtins.BYTEA, (text) => text.slice(2)],
  [builtins.DATE, asTime],
  [builtins.TIMESTAMP, asTime],
  [builtins.TIMESTAMPTZ, asTime],
]);
const types = { getTypeParser: (type: number) => PARSERS.get(type) ?? asText } as pg.CustomTypesConfig;

const BEGIN = `BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO';
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex'`;

function declaredType({ dataTypeID, dataTypeModifier }: pg.FieldDef): Declared {
  if (dataTypeID !== Number(builtins.NUMERIC)) return TYPES.get(dataTypeID) ?? STRING;
  // The modifier packs precision and scale after a header of four.
  return declaredDecimal((dataTypeModifier - 4) >> 16, (dataTypeModifier - 4) & 0xffff);
}

export const query: Driver = async function* (connectionString, text, { signal }) {
  const client = new pg.Client({ connectionString, application_name: 'tarn' });
  // A lost connection also fails the read that is under way, which reports it.
  client.on('error', () => {});
  const close = () => client.connection.stream.destroy();
  signal.addEventListener('abort', close);
  try {
    await client.connect();
    await client.query(BEGIN);
    // A cursor takes one statement, so the query cannot end the transaction and go on.
    const cursor = client.query(new Cursor<unknown[]>(text, [], { rowMode: 'array', types }));
    cursor.on('error', () => {});
    for (;;) {
      const { rows, fields } = await new Promise<{ rows: unknown[][]; fields?: pg.FieldDef[] }>(
        (resolve, reject) =>
          cursor.read(BATCH_ROWS, (error, read, result) =>
            error ? reject(error) : resolve({ rows: read, fields: result?.fields }),
          ),
      );
      yield {
        columns: (fields ?? []).map((field) => ({ name: field.name, declared: declaredType(field) })),
        rows,
      };
      if (rows.length < BATCH_ROWS) break;
    }
    await client.query('ROLLBACK');
    await client.end();
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
};
