import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { diagnosticCount, setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder as placeholderText } from '@codemirror/view';
import {
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import styles from './code-editor.module.css';
import { codeTheme } from './code-theme.ts';

/** A stretch of the text to underline, and why. */
export interface Mark {
  from: number;
  to: number;
  message: string;
}

interface CodeEditorProps {
  label: string;
  /** With `\n` between lines. */
  value: string;
  /** Left out, the text can only be read. */
  onChange?: (text: string) => void;
  /** The language and any keys, which win over the editor's own. A new identity reconfigures the editor. */
  extensions?: Extension;
  marks?: readonly Mark[];
  /** A `page` fills its flex parent and numbers its lines; a `field` grows with its text, as part of a form. */
  variant?: 'page' | 'field';
  placeholder?: string;
  /** False where the owner of `value` keeps the undo history. */
  undo?: boolean;
  ref?: Ref<EditorView>;
}

const fromOwner = Annotation.define<true>();
const settings = new Compartment();
const NO_MARKS: readonly Mark[] = [];

/** Tab is left to move the focus, unless a completion is on offer. */
const BASICS = [
  codeTheme,
  autocompletion({ icons: false }),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap]),
];

/** Replaces only what differs, so that the cursor and the scroll position stay where they are. */
function showText(view: EditorView, text: string): void {
  const shown = view.state.doc.toString();
  if (shown === text) return;
  const shorter = Math.min(shown.length, text.length);
  let from = 0;
  let tail = 0;
  while (from < shorter && shown[from] === text[from]) from++;
  while (tail < shorter - from && shown.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: shown.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: fromOwner.of(true) });
}

function showMarks(view: EditorView, marks: readonly Mark[]): void {
  if (marks.length === 0 && diagnosticCount(view.state) === 0) return;
  const inside = (offset: number) => Math.min(offset, view.state.doc.length);
  const diagnostics = marks.map(({ from, to, message }) => ({
    from: inside(from),
    to: inside(to),
    message,
    severity: 'error' as const,
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function CodeEditor(props: CodeEditorProps) {
  const {
    label,
    value,
    onChange,
    extensions,
    marks = NO_MARKS,
    variant = 'page',
    placeholder,
    undo = true,
    ref,
  } = props;
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null!);
  const isEditable = onChange !== undefined;
  const report = useEffectEvent((text: string) => onChange?.(text));

  const chosen = useMemo(
    () => [
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.editable.of(isEditable),
      variant === 'page' ? lineNumbers() : EditorView.lineWrapping,
      undo ? [history(), keymap.of(historyKeymap)] : [],
      placeholder ? placeholderText(placeholder) : [],
      extensions ?? [],
    ],
    [label, isEditable, variant, undo, placeholder, extensions],
  );

  // It starts whole, since every update has the page laid out and a form has many of these.
  const create = useEffectEvent(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOwner)))
        report(state.doc.toString());
    });
    return new EditorView({
      parent: frame.current!,
      doc: value,
      extensions: [settings.of(chosen), BASICS, listener],
    });
  });

  useLayoutEffect(() => {
    const created = (view.current = create());
    return () => created.destroy();
  }, []);

  useLayoutEffect(() => showText(view.current, value), [value]);

  useLayoutEffect(() => {
    if (settings.get(view.current.state) !== chosen)
      view.current.dispatch({ effects: settings.reconfigure(chosen) });
  }, [chosen]);

  useEffect(() => showMarks(view.current, marks), [marks]);
  useImperativeHandle(ref, () => view.current, []);

  return <div ref={frame} className={styles.editor} data-variant={variant} data-invalid={marks.length > 0} />;
}
