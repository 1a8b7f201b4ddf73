import { useState } from 'react';
import { Form } from 'react-aria-components';
import { isNumberKind, isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import type { Filter } from '../../../../shared/view.ts';
import { Button } from '../../../ui/button.tsx';
import { TextField } from '../../../ui/field.tsx';
import { Select } from '../../../ui/select.tsx';
import { readNumber, writeNumber } from '../../../ui/typed-number.ts';
import styles from './controls.module.css';
import { testsFor, valuesTaken } from './filter-words.ts';

const TRUTHS = ['true', 'false'].map((id) => ({ id, label: id }));

function firstDraft({ name, kind }: ResultColumn): Filter {
  const [test] = Object.keys(testsFor(kind)) as [Filter['test']];
  return { column: name, test, values: kind === 'bool' ? ['true'] : [] };
}

function draftOf(column: ResultColumn, filter: Filter | undefined): Filter {
  if (!filter || !(filter.test in testsFor(column.kind))) return firstDraft(column);
  if (isTimeKind(column.kind)) return { ...filter, values: filter.values.map((value) => value.slice(0, 10)) };
  return isNumberKind(column.kind) ? { ...filter, values: filter.values.map(writeNumber) } : filter;
}

interface ValueFieldProps {
  column: ResultColumn;
  label: string;
  value: string;
  onChange: (value: string) => void;
}

function ValueField({ column: { kind }, ...props }: ValueFieldProps) {
  if (kind === 'bool') return <Select {...props} options={TRUTHS} />;
  const isWrong = isNumberKind(kind) && !/^[-−]?$/.test(props.value) && readNumber(props.value) === undefined;
  return (
    <TextField
      {...props}
      // oxlint-disable-next-line jsx-a11y/no-autofocus -- the form opens to have its value typed
      autoFocus={props.label !== 'To'}
      type={isTimeKind(kind) ? 'date' : 'text'}
      error={isWrong ? 'This is not a number.' : undefined}
    />
  );
}

interface FilterFormProps {
  columns: readonly ResultColumn[];
  /** The column to start with. */
  column: string | undefined;
  filter?: Filter;
  onApply: (filter: Filter) => void;
}

export function FilterForm({ columns, column: startName, filter, onApply }: FilterFormProps) {
  const named = (name: string | undefined) => columns.find((column) => column.name === name) ?? columns[0]!;
  const [draft, setDraft] = useState(() => draftOf(named(startName), filter));
  const column = named(draft.column);
  const typed = Array.from({ length: valuesTaken(draft.test) }, (_, index) => draft.values[index] ?? '');
  const values = typed.map((text) => (isNumberKind(column.kind) ? (readNumber(text) ?? '') : text));
  const isComplete = column.kind === 'text' || values.every(Boolean);

  return (
    <Form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        onApply({ ...draft, values });
      }}
    >
      <div className={styles.pair}>
        <Select
          label="Column"
          options={columns.map(({ name }) => ({ id: name, label: name }))}
          value={column.name}
          onChange={(name) => setDraft(firstDraft(named(name)))}
        />
        <Select
          label="Condition"
          options={Object.entries(testsFor(column.kind)).map(([id, label]) => ({
            id: id as Filter['test'],
            label,
          }))}
          value={draft.test}
          onChange={(test) => setDraft({ ...draft, test })}
        />
      </div>
      {typed.length > 0 && (
        <div className={styles.pair}>
          {typed.map((value, index) => (
            <ValueField
              key={index}
              column={column}
              label={typed.length === 1 ? 'Value' : index === 0 ? 'From' : 'To'}
              value={value}
              onChange={(text) => setDraft({ ...draft, values: typed.with(index, text) })}
            />
          ))}
        </div>
      )}
      <div className={styles.buttons}>
        <Button type="submit" variant="primary" isDisabled={!isComplete}>
          Apply
        </Button>
      </div>
    </Form>
  );
}
