import { use } from 'react';
import { NumberField, TextField } from '../../../ui/field.tsx';
import { ComboBox, Select } from '../../../ui/select.tsx';
import { Checkbox } from '../../../ui/toggle.tsx';
import { FieldFrame, Help } from './field-frame.tsx';
import { type ControlProps, FormContext, useError } from './form-context.ts';
import styles from './form.module.css';
import { labelOf, PLAIN_KEYS } from './labels.ts';
import { suggestionsFor } from './suggestions.ts';
import { useTyped } from './use-typed.ts';

/** Text is shown bare, unless it would then be read as a number or another JSON value. */
export function printValue(value: unknown): string {
  if (value == null) return '';
  return typeof value === 'string' && parseValue(value) === value ? value : JSON.stringify(value);
}

export function parseValue(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'number' && String(value) !== text ? text : (value ?? text);
  } catch {
    return text;
  }
}

function useCommon({ schema, pointer, label, hideLabel }: ControlProps) {
  const needsHelp = !hideLabel && !PLAIN_KEYS.has(pointer.split('/').at(-1)!);
  return {
    label,
    hideLabel,
    error: useError(pointer),
    description: schema.description && needsHelp ? <Help text={schema.description} /> : undefined,
    placeholder: printValue(schema.default) || (hideLabel ? label : undefined),
  };
}

export function TextControl(props: ControlProps) {
  const { value, onChange, pointer, required } = props;
  const suggestions = suggestionsFor(pointer, use(FormContext));
  const field = {
    ...useCommon(props),
    value: typeof value === 'string' ? value : '',
    onChange: (text: string) => onChange(text === '' && !required ? undefined : text),
  };
  return suggestions ? <ComboBox {...field} suggestions={suggestions} /> : <TextField {...field} />;
}

export function ValueControl(props: ControlProps) {
  const { text, type } = useTyped(printValue(props.value), (typed) => {
    const value = typed === '' && !props.required ? undefined : parseValue(typed);
    props.onChange(value);
    return printValue(value);
  });
  return <TextField {...useCommon(props)} value={text} onChange={type} />;
}

export function NumberControl(props: ControlProps) {
  return (
    <NumberField
      {...useCommon(props)}
      formatOptions={{ useGrouping: false, maximumFractionDigits: 20 }}
      value={typeof props.value === 'number' ? props.value : Number.NaN}
      onChange={(value) => props.onChange(Number.isNaN(value) ? undefined : value)}
    />
  );
}

export function SwitchControl({ schema, value, onChange, pointer, label }: ControlProps) {
  return (
    <div className={styles.switch}>
      <FieldFrame label={label} hideLabel error={useError(pointer)}>
        <Checkbox isSelected={(value ?? schema.default) === true} onChange={onChange}>
          {label}
        </Checkbox>
        {schema.description && (
          <span className={styles.help}>
            <Help text={schema.description} />
          </span>
        )}
      </FieldFrame>
    </div>
  );
}

export const NOT_SET = '(not set)';

export function ChoiceControl(props: ControlProps & { options: string[] }) {
  const { schema, value, onChange, required, options } = props;
  const mayBeUnset = !required && schema.default === undefined;
  // Type names are shown as the config and formulas spell them.
  const choices = options.map((id) => ({ id, label: options.includes('int64') ? id : labelOf(id) }));
  const chosen = options.find((option) => option === (value ?? schema.default));
  return (
    <Select
      {...useCommon(props)}
      placeholder="Choose…"
      options={mayBeUnset ? [{ id: NOT_SET, label: 'Automatic' }, ...choices] : choices}
      value={chosen ?? (mayBeUnset && value == null ? NOT_SET : null)}
      onChange={(id) => onChange(id === NOT_SET ? undefined : id)}
    />
  );
}
