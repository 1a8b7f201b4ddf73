import { Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './field.module.css';

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only, as in a toolbar. */
  hideLabel?: boolean;
  description?: ReactNode;
  error?: string;
  placeholder?: string;
}

type Own<Props> = Omit<Props, 'children' | 'className'> & FieldProps;

/** What every field's root element takes from the common props. */
export const fieldRoot = ({ label, hideLabel, error }: FieldProps) => ({
  className: styles.field,
  'aria-label': hideLabel ? label : undefined,
  isInvalid: error ? true : undefined,
});

/** A control between its label and its help. */
export function Labelled(props: FieldProps & { children: ReactNode }) {
  return (
    <>
      {!props.hideLabel && <Aria.Label className={styles.label}>{props.label}</Aria.Label>}
      {props.children}
      {props.description && (
        <Aria.Text slot="description" className={styles.description}>
          {props.description}
        </Aria.Text>
      )}
      <Aria.FieldError className={styles.error}>{props.error}</Aria.FieldError>
    </>
  );
}

/** With `rows` it takes several lines. */
export function TextField(props: Own<Aria.TextFieldProps> & { rows?: number; mono?: boolean }) {
  const input = { className: styles.input, placeholder: props.placeholder, 'data-mono': props.mono };
  return (
    <Aria.TextField {...props} {...fieldRoot(props)}>
      <Labelled {...props}>
        {props.rows ? <Aria.TextArea {...input} rows={props.rows} /> : <Aria.Input {...input} />}
      </Labelled>
    </Aria.TextField>
  );
}

/** An empty field has the value `NaN`. */
export function NumberField(props: Own<Aria.NumberFieldProps>) {
  return (
    <Aria.NumberField {...props} {...fieldRoot(props)}>
      <Labelled {...props}>
        <Aria.Input className={`${styles.input} figures`} placeholder={props.placeholder} />
      </Labelled>
    </Aria.NumberField>
  );
}

export function SearchField({
  label,
  ...props
}: Omit<Aria.SearchFieldProps, 'children'> & { label: string }) {
  return (
    <Aria.SearchField {...props} aria-label={label} className={styles.search}>
      <Search />
      <Aria.Input className={styles.input} placeholder={label} />
      <Aria.Button className={styles.inset}>
        <X />
      </Aria.Button>
    </Aria.SearchField>
  );
}
