import { closeSync, openSync, writeFileSync } from 'node:fs';
import { isObject } from '../../shared/json/value.ts';
import { LIMITS } from '../../shared/limits.ts';
import { ProblemError } from '../../shared/problem.ts';
import type { Column } from '../engine/compile/data-type.ts';
import { columnNamer } from './column-names.ts';
import { ColumnValues, type Declared } from './column-types.ts';
import { checkSize } from './connection.ts';

const FLUSH_CHARACTERS = 1 << 18;

interface Field {
  name: string;
  /** The name as it starts a JSON member. */
  opening: string;
  values: ColumnValues;
}

/** A number that a double cannot hold as written travels as `JSON.rawJSON`. */
export const isRawNumber = (value: unknown): value is { rawJSON: string } => JSON.isRawJSON(value);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && !isRawNumber(value);

/**
 * Writes rows as JSON Lines. Each value is written as text and each column's type is noted beside the file, so
 * that no reader can round a decimal or a long integer.
 */
export class RowFile implements Disposable {
  rows = 0;
  readonly #file: number;
  readonly #redact: (text: string) => string;
  readonly #fields: Field[] = [];
  readonly #byKey = new Map<string, Field>();
  readonly #nameOf = columnNamer();
  #pending = '';
  #bytes = 0;

  constructor(path: string, redact = (text: string) => text) {
    this.#file = openSync(path, 'w');
    this.#redact = redact;
  }

  declare(key: string, declared?: Declared): Field {
    if (this.#fields.length >= LIMITS.columns) {
      throw new ProblemError({
        code: 'limit',
        message: `The rows have more than ${LIMITS.columns} different fields.`,
        hint: 'Check that `jsonPath` leads to the list of rows.',
      });
    }
    const name = this.#nameOf(this.#redact(key));
    const field = { name, opening: `${JSON.stringify(name)}:`, values: new ColumnValues(declared) };
    this.#fields.push(field);
    this.#byKey.set(key, field);
    return field;
  }

  /** A row whose values follow the order of the declared columns. */
  addValues(values: readonly unknown[]): void {
    let members = '';
    for (let index = 0; index < values.length; index++)
      members += this.#member(this.#fields[index]!, values[index]);
    this.#addLine(members);
  }

  /** An object is a row; anything else is a row with the one column `value`. */
  addJson(item: unknown): void {
    const row = isRecord(item) ? item : { value: item };
    let members = '';
    for (const key in row) members += this.#member(this.#byKey.get(key) ?? this.declare(key), row[key]);
    this.#addLine(members);
  }

  /** Writes what is left, and gives the columns. */
  finish(): Column[] {
    this.#flush();
    return this.#fields.map(({ name, values }) => ({ name, type: values.type() }));
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }

  #member(field: Field, value: unknown): string {
    if (value === null || value === undefined) return '';
    const [kind, written] = spell(value);
    const text = this.#redact(written);
    field.values.see(text === written ? kind : 'text', text);
    return `,${field.opening}${JSON.stringify(text)}`;
  }

  #addLine(members: string): void {
    this.rows++;
    if (members.length > LIMITS.lineBytes) {
      throw new ProblemError({
        code: 'limit',
        message: `Row ${this.rows} is larger than ${LIMITS.lineBytes / 2 ** 20} MiB.`,
        hint: 'Check that `jsonPath` leads to the list of rows, or leave the large column out of the query.',
      });
    }
    this.#pending += `{${members.slice(1)}}\n`;
    if (this.#pending.length >= FLUSH_CHARACTERS) this.#flush();
  }

  #flush(): void {
    const bytes = Buffer.from(this.#pending);
    this.#pending = '';
    checkSize((this.#bytes += bytes.length));
    writeFileSync(this.#file, bytes);
  }
}

function spell(value: unknown): [kind: 'text' | 'bool' | 'number', text: string] {
  if (typeof value === 'string') return ['text', value.toWellFormed()];
  if (typeof value === 'number' || typeof value === 'bigint') return ['number', String(value)];
  if (typeof value === 'boolean') return ['bool', String(value)];
  if (isRawNumber(value)) return ['number', value.rawJSON];
  return ['text', value instanceof Buffer ? value.toString('hex') : JSON.stringify(value)];
}
