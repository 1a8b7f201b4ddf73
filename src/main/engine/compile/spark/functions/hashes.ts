import { type DataType, INT32, INT64, STRING } from '../../data-type.ts';
import { call, type Expr, holes } from '../../expr.ts';
import { mapList } from '../binding.ts';
import { fieldOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { castArgument, fn, type FunctionTable, lazy, literalValue } from '../signature.ts';

/** How a value of each type is spelled for `sparkHash`. */
const HASHED: Partial<Record<DataType['kind'], string>> = {
  null: '#0',
  string: "'b' || hex(#0)",
  binary: "'b' || hex(#0)",
  bool: "'i' || #0::INTEGER",
  int8: "'i' || #0",
  int16: "'i' || #0",
  int32: "'i' || #0",
  int64: "'l' || #0",
  float32: "'f' || #0",
  float64: "'d' || #0",
  date: "'i' || (#0 - DATE '1970-01-01')",
  timestamp: "'l' || epoch_us(#0)",
};

const allItems = (values: Expr[]) => call(STRING, `concat_ws(' ', ${holes(values)})`, ...values.map(items));

function items(value: Expr): Expr {
  const { type } = value;
  if (type.kind === 'array') return call(STRING, "array_to_string(#0, ' ')", mapList(value, items));
  if (type.kind === 'struct') return allItems(type.fields.map((_, index) => fieldOf(value, index)));
  if (type.kind === 'decimal')
    return call(STRING, `'${type.precision <= 18 ? 'l' : 'w'}' || replace(#0::VARCHAR, '.', '')`, value);
  return call(STRING, HASHED[type.kind] ?? refuse(`A value of type ${type.kind} cannot be hashed.`), value);
}

const bytesOrText = (value: Expr) => (value.type.kind === 'string' ? value : castArgument(value, 'binary'));
const digest = (name: string) => lazy('any', (value) => call(STRING, `${name}(#0)`, bytesOrText(value)));

export const HASHES: FunctionTable = {
  md5: digest('md5'),
  'sha1, sha': digest('sha1'),
  sha2: lazy('binary int', (value, bits) =>
    literalValue(bits) === '256'
      ? call(STRING, 'sha256(#0)', value)
      : scalarCall(STRING, 'sha2', value, bits),
  ),
  crc32: lazy('binary', (value) => scalarCall(INT64, 'crc32', value)),
  hash: fn('any any*', (...values) => scalarCall(INT32, 'sparkHash', 'murmur3', allItems(values))),
  xxhash64: fn('any any*', (...values) => scalarCall(INT64, 'sparkHash', 'xxhash64', allItems(values))),
};
