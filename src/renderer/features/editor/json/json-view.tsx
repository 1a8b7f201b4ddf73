import { EditorView } from '@codemirror/view';
import { getLocation } from 'jsonc-parser';
import { useEffect, useMemo, useRef, useState } from 'react';
import { jsonPointer } from '../../../../shared/problem.ts';
import { CodeEditor } from '../../../ui/code-editor.tsx';
import { useEditor } from '../editor-context.ts';
import { explain } from '../form/form-context.ts';
import type { Focus } from '../use-selection.ts';
import { configLanguage } from './json-language.ts';
import { withLineFeeds } from './line-feeds.ts';
import { locator } from './problem-span.ts';

interface JsonViewProps {
  text: string;
  onChange: (text: string) => void;
  /** The user has moved the cursor to this JSON Pointer. It must do the same for as long as the view shows. */
  onCursor: (pointer: string) => void;
  focus?: Focus;
}

const followCursor = (onCursor: JsonViewProps['onCursor']) =>
  EditorView.updateListener.of(({ state, transactions }) => {
    if (!transactions.some((each) => each.isUserEvent('select'))) return;
    onCursor(jsonPointer(...getLocation(state.doc.toString(), state.selection.main.head).path));
  });

export function JsonView({ text, onChange, onCursor, focus }: JsonViewProps) {
  const { problems } = useEditor();
  const view = useRef<EditorView>(null);
  const [extensions] = useState(() => [configLanguage, followCursor(onCursor)]);
  const shown = withLineFeeds(text);

  const marks = useMemo(() => {
    if (problems.length === 0) return [];
    const locate = locator(shown);
    return problems.map((problem) => ({ ...locate(problem.path), message: explain(problem) }));
  }, [problems, shown]);

  useEffect(() => {
    if (!focus || !view.current) return;
    const { from } = locator(view.current.state.doc.toString())(focus.pointer);
    view.current.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { y: 'start', yMargin: 60 }),
    });
    view.current.focus();
  }, [focus]);

  return (
    <CodeEditor
      ref={view}
      label="pipeline.json"
      value={shown}
      onChange={(typed) => onChange(text.includes('\r\n') ? typed.replaceAll('\n', '\r\n') : typed)}
      extensions={extensions}
      marks={marks}
      undo={false}
    />
  );
}
