import { createContext, use } from 'react';
import { valueAt, withValueAt } from '../../../shared/json/value.ts';
import type { Problem } from '../../../shared/problem.ts';
import type { Outline } from './model/outline.ts';

/** The draft as the graph, the forms and the preview see it. */
export interface Editor {
  slug: string;
  config: Outline;
  /** The draft's text as of the last pause in typing, for questions to the service. */
  text: string;
  problems: Problem[];
  /** The JSON Pointer of what is selected; empty for the pipeline itself. */
  pointer: string;
  select: (pointer: string) => void;
  /** Selects a place, and puts the cursor there. */
  reveal: (pointer: string) => void;
  change: (edit: (config: Outline) => Outline) => void;
}

export const EditorContext = createContext<Editor>(null!);

export const useEditor = () => use(EditorContext);

/** The props that tie a form to a place in the draft. */
export function usePlace<Value = unknown>(pointer: string) {
  const { config, change } = useEditor();
  return {
    pointer,
    value: valueAt(config, pointer) as Value,
    onChange: (value: unknown) => change((current) => withValueAt(current, pointer, value)),
  };
}
