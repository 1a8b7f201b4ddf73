import { Plus, SlidersHorizontal, X } from 'lucide-react';
import { type ComponentType, type ReactNode, use, useState } from 'react';
import { isObject, valueAt, withValueAt } from '../../../../shared/json/value.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import field from '../../../ui/field.module.css';
import { type ControlProps, explain, FormContext, useProblemsWithin } from './form-context.ts';
import styles from './form.module.css';
import { labelOf, UNSHOWN_KEYS } from './labels.ts';
import { NameField } from './name-field.tsx';
import { ReorderList } from './reorder-list.tsx';
import { Section } from './section.tsx';
import { blankOf, type Property, type Schema, shapeOf } from './shape.ts';
import { suggestionsFor } from './suggestions.ts';

/** `Field` draws any part of a form; it is passed in because it draws these too. */
type CollectionProps = ControlProps & { item: Schema; Field: ComponentType<ControlProps> };

function Collection(props: ControlProps & { count: number; onAdd: () => void; children: ReactNode }) {
  const { schema, pointer, label, required, count, onAdd, children } = props;
  const own = useProblemsWithin(pointer).find(({ path }) => path === pointer);
  return (
    <Section
      title={label}
      help={schema.description}
      open={required || count > 0 || schema.default !== undefined}
    >
      {children}
      {own && <output className={field.error}>{explain(own)}</output>}
      <div>
        <Button size="sm" variant="ghost" icon={Plus} aria-label={`Add to ${label}`} onPress={onAdd}>
          Add
        </Button>
      </div>
    </Section>
  );
}

/** A row shows what it cannot do without, and a decimal's digits; the rest is behind a button. */
function isInRow({ key, required, schema }: Property, row: unknown): boolean {
  if (key === 'scale') return valueAt(row, '/type') === 'decimal';
  return (required || key === 'alias') && !['list', 'record', 'group'].includes(shapeOf(schema).control);
}

function Row({
  item,
  Field,
  value,
  onChange,
  pointer,
  label,
  handle,
}: CollectionProps & { handle: ReactNode }) {
  const shape = shapeOf(item);
  const properties =
    shape.control === 'group' ? shape.properties.filter(({ key }) => !UNSHOWN_KEYS.has(key)) : [];
  const inRow = properties.filter((property) => isInRow(property, value));
  const others = properties.filter((property) => !inRow.includes(property) && property.key !== 'scale');
  const [isOpen, setOpen] = useState(
    others.some(({ key, required }) => required || valueAt(value, `/${key}`)),
  );
  const draw = ({ key, schema, required }: Property, hideLabel: boolean) => (
    <Field
      key={key}
      {...{ schema, required, hideLabel }}
      label={labelOf(key)}
      pointer={`${pointer}/${key}`}
      value={valueAt(value, `/${key}`)}
      onChange={(inner) => onChange(withValueAt(value, `/${key}`, inner))}
    />
  );
  return (
    <div data-pointer={pointer}>
      <div className={styles.row}>
        {handle}
        {inRow.map((property) => draw(property, true))}
        {others.length > 0 && (
          <IconButton
            icon={SlidersHorizontal}
            label={`More of ${label}`}
            aria-expanded={isOpen}
            onPress={() => setOpen(!isOpen)}
          />
        )}
        <IconButton icon={X} label={`Remove ${label}`} onPress={() => onChange(undefined)} />
      </div>
      {isOpen && (
        <div className={`${styles.fields} ${styles.more}`}>{others.map((each) => draw(each, false))}</div>
      )}
    </div>
  );
}

/** A list of objects, one to a row. */
export function RowsField(props: CollectionProps) {
  const { item, value, onChange, pointer, label } = props;
  const rows: unknown[] = Array.isArray(value) ? value : [];
  const nameOf = (row: unknown, index: number) =>
    (valueAt(row, '/name') as string | undefined) || `row ${index + 1}`;
  return (
    <Collection {...props} count={rows.length} onAdd={() => onChange([...rows, blankOf(item)])}>
      <ReorderList label={label} items={rows} nameOf={nameOf} onReorder={onChange}>
        {(row, index, handle) => (
          <Row
            {...props}
            handle={handle}
            label={nameOf(row, index)}
            pointer={`${pointer}/${index}`}
            value={row}
            onChange={(next) => onChange(withValueAt(rows, `/${index}`, next))}
          />
        )}
      </ReorderList>
    </Collection>
  );
}

/** Pairs of a name and a value. */
export function RecordField(props: CollectionProps) {
  const { item, Field, value, onChange, pointer, label, required } = props;
  const entries = Object.entries(isObject(value) ? value : {});
  const names = entries.map(([name]) => name);
  const suggestions = suggestionsFor(`${pointer}/key`, use(FormContext));
  const change = (next: [string, unknown][]) =>
    onChange(next.length === 0 && !required ? undefined : Object.fromEntries(next));
  const add = () => change([...entries.filter(([name]) => name !== ''), ['', blankOf(item)]]);
  const isGroup = shapeOf(item).control === 'group';
  return (
    <Collection {...props} count={entries.length} onAdd={add}>
      {entries.map(([name, inner], index) => (
        <div key={index} className={styles.row} data-wraps={isGroup}>
          <NameField
            label={`${label}: name ${index + 1}`}
            hideLabel
            placeholder={suggestions ? 'Column' : 'Name'}
            value={name}
            taken={names}
            suggestions={suggestions}
            onChange={(renamed) => change(entries.with(index, [renamed, inner]))}
          />
          <Field
            schema={item}
            required
            hideLabel
            label={name ? `Value for ${name}` : 'Value'}
            pointer={pointer + jsonPointer(name)}
            value={inner}
            onChange={(next) => change(entries.with(index, [name, next]))}
          />
          <IconButton
            icon={X}
            label={`Remove ${name || 'this pair'}`}
            onPress={() => change(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
    </Collection>
  );
}
