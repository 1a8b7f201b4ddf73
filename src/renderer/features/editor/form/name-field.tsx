import type { z } from 'zod';
import { TextField } from '../../../ui/field.tsx';
import { ComboBox } from '../../../ui/select.tsx';
import { useTyped } from './use-typed.ts';

interface NameFieldProps {
  label: string;
  hideLabel?: boolean;
  placeholder?: string;
  value: string;
  onChange: (name: string) => void;
  /** The names of its fellows. */
  taken: readonly (string | undefined)[];
  rule?: z.ZodType<string>;
  suggestions?: readonly string[];
  error?: string;
}

/** A name that others refer to. It changes only to one that is valid and free, so nothing is ever mixed up. */
export function NameField({ value, onChange, taken, rule, suggestions, error, ...labels }: NameFieldProps) {
  const fault = (name: string) => {
    const clashes =
      name !== value && taken.some((other) => other !== value && other?.toLowerCase() === name.toLowerCase());
    return clashes ? 'This name is taken.' : rule?.safeParse(name).error?.issues[0]?.message;
  };
  const { text, type, settle } = useTyped(value, (name) => {
    if (fault(name)) return undefined;
    onChange(name);
    return name;
  });
  const field = { ...labels, value: text, onChange: type, onBlur: settle, error: fault(text) ?? error };
  return suggestions ? <ComboBox {...field} suggestions={suggestions} /> : <TextField {...field} mono />;
}
