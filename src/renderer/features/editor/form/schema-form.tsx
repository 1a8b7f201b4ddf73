import { type ReactNode, use } from 'react';
import { isObject, valueAt, withValueAt } from '../../../../shared/json/value.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { Button } from '../../../ui/button.tsx';
import { ProblemCard } from '../../../ui/problem-card.tsx';
import { Select } from '../../../ui/select.tsx';
import { FormulaField, SqlField } from './code-fields.tsx';
import { RecordField, RowsField } from './collection-fields.tsx';
import { Help } from './field-frame.tsx';
import { type ControlProps, FormContext, useError } from './form-context.ts';
import styles from './form.module.css';
import { labelOf, UNSHOWN_KEYS } from './labels.ts';
import { Section } from './section.tsx';
import { blankVariant, type Property, type Schema, shapeOf, type Variant } from './shape.ts';
import {
  ChoiceControl,
  NOT_SET,
  NumberControl,
  SwitchControl,
  TextControl,
  ValueControl,
} from './simple-fields.tsx';
import { TagsField } from './tags-field.tsx';

interface PropertiesProps {
  properties: Property[];
  value: unknown;
  onChange: (value: unknown) => void;
  pointer: string;
  /** The keys to show, in this order; all if not given. */
  keys?: readonly string[];
  /** Fields of the caller's own, which come first. */
  children?: ReactNode;
}

function Properties({ properties, value, onChange, pointer, keys, children }: PropertiesProps) {
  const shown = keys
    ? keys.flatMap((key) => properties.filter((property) => property.key === key))
    : properties.filter(({ key }) => !UNSHOWN_KEYS.has(key));
  return (
    <div className={styles.fields}>
      {children}
      {shown.map(({ key, schema, required }) => (
        <Field
          key={key}
          {...{ schema, required }}
          label={labelOf(key)}
          pointer={`${pointer}/${key}`}
          value={valueAt(value, `/${key}`)}
          onChange={(inner) => onChange(withValueAt(value, `/${key}`, inner))}
        />
      ))}
      {!keys && <UnknownKeys {...{ properties, value, onChange, pointer }} />}
    </div>
  );
}

/** No field stands for a key that the schema does not know, so this is the form's way to be rid of one. */
function UnknownKeys({ properties, value, onChange, pointer }: PropertiesProps) {
  const { problems } = use(FormContext);
  const unknown = Object.keys(isObject(value) ? value : {}).filter(
    (key) => !properties.some((each) => each.key === key),
  );
  return unknown.map((key) => {
    const problem = problems.find(({ path }) => path === pointer + jsonPointer(key));
    return (
      problem &&
      key !== 'type' && (
        <div key={key} data-pointer={problem.path} data-wide="true">
          <ProblemCard problem={problem}>
            <Button onPress={() => onChange(withValueAt(value, jsonPointer(key), undefined))}>
              Remove it
            </Button>
          </ProblemCard>
        </div>
      )
    );
  });
}

/** What two kinds have in common, such as a connector's address, is kept when one becomes the other. */
function carryOver(properties: Property[], from: unknown, to: object): object {
  return properties.reduce((next, { key, schema }) => {
    const shape = shapeOf(schema);
    const held = valueAt(from, `/${key}`);
    if (held === undefined) return next;
    const kept =
      shape.control === 'group' ? carryOver(shape.properties, held, valueAt(next, `/${key}`) ?? {}) : held;
    return { ...next, [key]: kept };
  }, to);
}

function Variants({
  variants,
  value,
  onChange,
  pointer,
  label,
  required,
}: ControlProps & { variants: Variant[] }) {
  const chosen = variants.find(({ type }) => type === valueAt(value, '/type'));
  const options = variants.map(({ type }) => ({ id: type, label: labelOf(type) }));
  const choose = (id: string) => {
    const next = variants.find(({ type }) => type === id);
    onChange(next && carryOver(next.properties, value, blankVariant(next)));
  };
  return (
    <Properties {...{ value, onChange, pointer }} properties={chosen?.properties ?? []}>
      <div data-pointer={`${pointer}/type`}>
        <Select
          label={label}
          description={chosen?.help && <Help text={chosen.help} />}
          error={useError(`${pointer}/type`)}
          options={required ? options : [{ id: NOT_SET, label: 'None' }, ...options]}
          value={chosen?.type ?? (required ? null : NOT_SET)}
          onChange={choose}
        />
      </div>
    </Properties>
  );
}

/** A group that may be left out is, once its last field is emptied. */
function Group(props: ControlProps & { properties: Property[] }) {
  const { schema, value, onChange, pointer, label, required, properties } = props;
  const change = (next: unknown) =>
    onChange(!required && Object.values(next as object).every((each) => each === '') ? undefined : next);
  const fields = <Properties {...{ properties, value, pointer }} onChange={change} />;
  if (required) return fields;
  return (
    <Section title={label} help={schema.description} open={value != null}>
      {fields}
    </Section>
  );
}

/** The control for a schema, and whether it needs the whole width of the form. */
function controlFor(props: ControlProps): [control: ReactNode, wide?: boolean] {
  const shape = shapeOf(props.schema);
  const narrow = (control: ReactNode): [ReactNode] => [control];
  const wide = (control: ReactNode): [ReactNode, boolean] => [control, true];
  switch (shape.control) {
    case 'text':
      return (/\/(url|connectionString)$/.test(props.pointer) ? wide : narrow)(<TextControl {...props} />);
    case 'value':
      return narrow(<ValueControl {...props} />);
    case 'number':
      return narrow(<NumberControl {...props} />);
    case 'switch':
      return narrow(<SwitchControl {...props} />);
    case 'choice':
      return narrow(<ChoiceControl {...props} options={shape.options} />);
    case 'sql':
      return wide(<SqlField {...props} />);
    case 'formula':
      return wide(<FormulaField {...props} help={shape.help} />);
    case 'variants':
      return wide(<Variants {...props} variants={shape.variants} />);
    case 'group':
      return wide(<Group {...props} properties={shape.properties} />);
    case 'record':
      return wide(<RecordField {...props} item={shape.item} Field={Field} />);
    case 'list': {
      const { control } = shapeOf(shape.item);
      if (control === 'group') return wide(<RowsField {...props} item={shape.item} Field={Field} />);
      return narrow(<TagsField {...props} onlyText={control === 'text'} />);
    }
  }
}

function Field(props: ControlProps) {
  const [control, wide] = controlFor(props);
  return (
    <div data-pointer={props.pointer} data-wide={wide}>
      {control}
    </div>
  );
}

type SchemaFormProps = Omit<PropertiesProps, 'properties'> & { schema: Schema };

function propertiesFor(schema: Schema, value: unknown): Property[] {
  const shape = shapeOf(schema);
  if (shape.control === 'group') return shape.properties;
  const variants = shape.control === 'variants' ? shape.variants : [];
  return variants.find(({ type }) => type === valueAt(value, '/type'))?.properties ?? [];
}

/**
 * The form for any object of the config, drawn from its JSON Schema. `pointer` is the object's place in the
 * config; problems and the names that pickers offer come from `FormContext`.
 */
export function SchemaForm({ schema, ...props }: SchemaFormProps) {
  return <Properties {...props} properties={propertiesFor(schema, props.value)} />;
}

/** For a form that shows its keys in several parts. */
export function StrayKeys({ schema, ...props }: SchemaFormProps) {
  return <UnknownKeys {...props} properties={propertiesFor(schema, props.value)} />;
}
