import { createContext, use } from 'react';
import { isWithin } from '../../../../shared/json/value.ts';
import type { Problem } from '../../../../shared/problem.ts';
import type { Scope } from '../formula/formula-language.ts';
import type { Schema } from './shape.ts';

/** What the fields of a form know of the pipeline around them. */
export interface Surroundings extends Scope {
  problems: readonly Problem[];
  sources: readonly string[];
  tables: readonly string[];
  datasets: readonly string[];
  taxonomies: readonly string[];
  contextKeys: readonly string[];
  /** The columns of the dataset that a step joins. */
  joined: Scope['columns'];
  stepType?: unknown;
}

export const NO_SURROUNDINGS: Surroundings = {
  problems: [],
  columns: [],
  lookups: [],
  sources: [],
  tables: [],
  datasets: [],
  taxonomies: [],
  contextKeys: [],
  joined: [],
};

export const FormContext = createContext(NO_SURROUNDINGS);

/** What every control is given. `undefined` for a value means that the key is left out. */
export interface ControlProps {
  schema: Schema;
  value: unknown;
  onChange: (value: unknown) => void;
  pointer: string;
  label: string;
  hideLabel?: boolean;
  required?: boolean;
}

export const explain = ({ message, hint }: Problem) => (hint ? `${message} ${hint}` : message);

export function useProblemsWithin(pointer: string): Problem[] {
  return use(FormContext).problems.filter(({ path }) => path !== undefined && isWithin(path, pointer));
}

/** The first problem at a place or inside it, in words. */
export function useError(pointer: string): string | undefined {
  const [first] = useProblemsWithin(pointer);
  return first && explain(first);
}
