import { closeCompletion } from '@codemirror/autocomplete';
import { type EditorView, keymap } from '@codemirror/view';
import { CircleStop, CopyPlus, Ellipsis, FilePlus2, LayoutDashboard, Play, Save } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { useQuery } from '../../api/use-query.ts';
import { runCommand, useCommands } from '../../commands/commands.ts';
import { navigate } from '../../navigation/navigate.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { CodeEditor, type Mark } from '../../ui/code-editor.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { formatDuration } from '../../ui/format.ts';
import { PageHeader } from '../../ui/layout.tsx';
import { Menu } from '../../ui/menu.tsx';
import { SplitPane } from '../../ui/split-pane.tsx';
import { attempt } from '../../ui/toast.tsx';
import { AddPanelDialog } from '../dashboards/add-panel-dialog.tsx';
import styles from './console.module.css';
import { useDraft } from './draft-store.ts';
import { catalogName, QueryLibrary } from './query-library.tsx';
import { RunResult } from './run-result.tsx';
import { sqlLanguage } from './sql-language.ts';
import { type QueryRun, useQueryRun } from './use-query-run.ts';
import { replaceDraft, useSavedQueries } from './use-saved-queries.tsx';

const RUN_KEY = keymap.of([
  {
    key: 'Mod-Enter',
    stopPropagation: true,
    run(view) {
      closeCompletion(view);
      runCommand('console.run');
      return true;
    },
  },
]);

/** Underlines the line that the query failed on, until the text changes. */
function marksOf(run: QueryRun, sql: string): Mark[] {
  if (run.state !== 'failed' || run.sql !== sql || !run.problem.line) return [];
  const lines = sql.split('\n').slice(0, run.problem.line);
  const to = lines.join('\n').length;
  return [{ from: to - lines.at(-1)!.trimStart().length, to, message: run.problem.message }];
}

export function ConsoleScreen({ sql: linked }: Routes['console']) {
  const sql = useDraft((draft) => draft.sql);
  const editor = useRef<EditorView>(null);
  const catalog = useQuery('queries.catalog', {}, ['tables.changed', 'pipeline.changed']);
  const tables = catalog.data;
  const saved = useSavedQueries();
  const { run, start, cancel } = useQueryRun();
  const extensions = useMemo(() => [RUN_KEY, sqlLanguage(tables ?? [])], [tables]);
  const marks = useMemo(() => marksOf(run, sql), [run, sql]);

  const open = async (...draft: Parameters<typeof replaceDraft>) =>
    (await replaceDraft(...draft)) && start(draft[0]);
  const follow = useEffectEvent((text: string) => {
    navigate({ screen: 'console' }, { replace: true });
    void open(text);
  });
  useEffect(() => (linked ? follow(linked) : editor.current?.focus()), [linked]);

  function insert(text: string) {
    editor.current?.dispatch(editor.current.state.replaceSelection(text));
    editor.current?.focus();
  }

  const more = [
    { id: 'console.new', title: 'New query', icon: FilePlus2, run: () => replaceDraft('') },
    { id: 'console.save-as', title: 'Save query as…', icon: CopyPlus, run: saved.saveAs },
  ];
  useCommands([
    {
      id: 'console.run',
      title: 'Run query',
      icon: Play,
      shortcut: 'Mod+Enter',
      run: () => start(useDraft.getState().sql),
    },
    ...(run.state === 'running'
      ? [{ id: 'console.cancel', title: 'Cancel query', icon: CircleStop, shortcut: 'Mod+.', run: cancel }]
      : []),
    { id: 'console.save', title: 'Save query', icon: Save, shortcut: 'Mod+S', run: saved.save },
    ...more,
  ]);

  function addToDashboard() {
    if (run.state !== 'done') return;
    openDialog((close) => (
      <AddPanelDialog sql={run.source.sql} title={saved.current?.name} onClose={close} />
    ));
  }

  const { current } = saved;
  return (
    <>
      <PageHeader
        title="SQL console"
        detail={current && `${current.name}${current.sql === sql ? '' : ' (edited)'}`}
      >
        {run.state === 'done' && <span className={styles.time}>{formatDuration(run.milliseconds)}</span>}
        <Menu actions={more}>
          <IconButton icon={Ellipsis} label="More" />
        </Menu>
        <Button icon={LayoutDashboard} isDisabled={run.state !== 'done'} onPress={addToDashboard}>
          Add to dashboard
        </Button>
        <Button icon={Save} isDisabled={!sql.trim()} onPress={() => attempt(saved.save)}>
          Save
        </Button>
        {run.state === 'running' ? (
          <Button icon={CircleStop} onPress={cancel}>
            Cancel
          </Button>
        ) : (
          <Button variant="primary" icon={Play} isDisabled={!sql.trim()} onPress={() => start(sql)}>
            Run
          </Button>
        )}
      </PageHeader>
      <SplitPane label="Height of the query" direction="column" initial={34}>
        <div className={styles.top}>
          <div className={styles.editor}>
            <CodeEditor
              ref={editor}
              label="Query"
              value={sql}
              onChange={(text) => useDraft.setState({ sql: text })}
              extensions={extensions}
              marks={marks}
              placeholder={`SELECT * FROM ${tables?.[0] ? catalogName(tables[0]) : 'pipeline.table'}`}
            />
          </div>
          <QueryLibrary
            saved={saved.all}
            current={current?.name}
            tables={catalog}
            onOpen={(query) => void open(query.sql, query)}
            onDelete={(query) => void attempt(() => saved.remove(query))}
            onInsert={insert}
          />
        </div>
        <RunResult run={run} />
      </SplitPane>
    </>
  );
}
