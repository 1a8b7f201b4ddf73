import { Check, ChevronDown } from 'lucide-react';
import * as Aria from 'react-aria-components';
import styles from './field.module.css';
import { type FieldProps, fieldRoot, Labelled } from './field.tsx';
import overlay from './overlay.module.css';

export interface Option<Id extends string = string> {
  id: Id;
  label: string;
  description?: string;
}

export function Options({ options }: { options: readonly Option[] }) {
  return (
    <Aria.Popover className={overlay.popover} offset={4}>
      <Aria.ListBox items={options} className={overlay.list}>
        {({ label, description }) => (
          <Aria.ListBoxItem textValue={label} className={overlay.item}>
            <span className={overlay.itemText}>
              <Aria.Text slot="label">{label}</Aria.Text>
              {description && <Aria.Text slot="description">{description}</Aria.Text>}
            </span>
            <Check className={overlay.check} />
          </Aria.ListBoxItem>
        )}
      </Aria.ListBox>
    </Aria.Popover>
  );
}

interface SelectProps<Id extends string> extends FieldProps {
  options: readonly Option<Id>[];
  value: Id | null;
  onChange: (id: Id) => void;
  isDisabled?: boolean;
}

export function Select<Id extends string>({ options, onChange, ...props }: SelectProps<Id>) {
  return (
    <Aria.Select {...props} {...fieldRoot(props)} onChange={(id) => onChange(id as Id)}>
      <Labelled {...props}>
        <Aria.Button className={`${styles.input} ${styles.select}`}>
          <Aria.SelectValue className="truncate">
            {({ selectedText, defaultChildren }) => selectedText || defaultChildren}
          </Aria.SelectValue>
          <ChevronDown />
        </Aria.Button>
      </Labelled>
      <Options options={options} />
    </Aria.Select>
  );
}

interface FilterSelectProps<Id extends string> {
  label: string;
  options: readonly Option<Id>[];
  value: Id | undefined;
  onChange: (id: Id | undefined) => void;
}

const ANY = '*';

/** A toolbar's choice of one option or none, which reads "Any status". */
export function FilterSelect<Id extends string>({ label, options, value, onChange }: FilterSelectProps<Id>) {
  return (
    <Select<Id | typeof ANY>
      label={label}
      hideLabel
      options={[{ id: ANY, label: `Any ${label.toLowerCase()}` }, ...options]}
      value={value ?? ANY}
      onChange={(id) => onChange(id === ANY ? undefined : id)}
    />
  );
}

interface ComboBoxProps extends FieldProps {
  suggestions: readonly string[];
  value: string;
  onChange: (text: string) => void;
  onBlur?: () => void;
  isDisabled?: boolean;
}

/** Free text with suggestions. */
export function ComboBox({ suggestions, value, onChange, ...props }: ComboBoxProps) {
  return (
    <Aria.ComboBox
      {...props}
      {...fieldRoot(props)}
      allowsCustomValue
      inputValue={value}
      onInputChange={onChange}
    >
      <Labelled {...props}>
        <div className={styles.combo}>
          <Aria.Input className={styles.input} placeholder={props.placeholder} />
          <Aria.Button className={styles.inset}>
            <ChevronDown />
          </Aria.Button>
        </div>
      </Labelled>
      <Options options={[...new Set(suggestions)].map((text) => ({ id: text, label: text }))} />
    </Aria.ComboBox>
  );
}
