import { useDeferredValue, useMemo, useState } from 'react';
import type { ConfigFile } from '../../../shared/api/pipelines.ts';
import { rewrite } from '../../../shared/json/rewrite.ts';
import { useQuery } from '../../api/use-query.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { useIsNarrow } from '../../ui/media-query.ts';
import { SplitPane } from '../../ui/split-pane.tsx';
import { lazyNamed } from '../feature.ts';
import { useDraft } from './draft/use-draft.ts';
import { useProblems } from './draft/use-problems.ts';
import { PAUSE, useSettled } from './draft/use-settled.ts';
import { type Editor, EditorContext } from './editor-context.ts';
import { EditorToolbar, type View } from './editor-toolbar.tsx';
import styles from './editor.module.css';
import { leaveForm } from './form/unfinished.ts';
import { LineageGraph } from './graph/lineage-graph.tsx';
import { Inspector } from './inspector/inspector.tsx';
import { type Outline, readOutline } from './model/outline.ts';
import { PreviewPane } from './preview/preview-pane.tsx';
import { ProblemList } from './problem-list.tsx';
import { useSelection } from './use-selection.ts';
import { ClashNotice } from './versions/clash-notice.tsx';

const JsonView = lazyNamed(() => import('./json/json-view.tsx'), 'JsonView');

/** While the JSON is being typed, the graph and the preview stay with the last text that could be read. */
function useOutline(text: string) {
  const outline = useMemo(() => readOutline(text), [text]);
  const [last, setLast] = useState<Outline>(outline ?? {});
  if (outline && outline !== last) setLast(outline);
  return { config: outline ?? last, isReadable: outline !== undefined };
}

function Workbench({ file, ...route }: Routes['editor'] & { file: ConfigFile }) {
  const { slug } = route;
  const drafting = useDraft(slug, file);
  const { draft, write } = drafting;
  const { config, isReadable } = useOutline(draft.text);
  const [view, setView] = useState<View>('forms');
  if (!isReadable && view === 'forms') setView('json');
  const { pointer, focus, select, reveal } = useSelection(route, config);
  const text = useSettled(draft.text, PAUSE.toAsk);
  const problems = useProblems(slug, text, file.problems);
  const isNarrow = useIsNarrow();
  // The form comes a moment after the rest, so that the preview is worked out while it is drawn.
  const isOpen = useDeferredValue(true, false);

  const editor: Editor = {
    slug,
    config,
    text,
    problems,
    pointer,
    select: (next) => leaveForm(() => (view === 'json' ? reveal(next) : select(next))),
    reveal: (next) => leaveForm(() => reveal(next)),
    change: (edit) =>
      write((current) => {
        const outline = readOutline(current);
        return outline ? rewrite(current, edit(outline)) : current;
      }),
  };

  return (
    <EditorContext value={editor}>
      <div className={styles.editor}>
        <EditorToolbar
          {...drafting}
          view={view}
          isReadable={isReadable}
          onView={(next) =>
            leaveForm(() => {
              setView(next);
              if (next === 'json') reveal(pointer);
            })
          }
        />
        <ClashNotice {...drafting} />
        <SplitPane
          label="Size of the graph"
          direction={isNarrow ? 'column' : 'row'}
          initial={isNarrow ? 26 : 38}
        >
          <>
            <LineageGraph
              savedText={draft.text === draft.saved.text ? undefined : draft.saved.text}
              isWide={isNarrow}
              isReadable={isReadable}
            />
            {!isNarrow && <ProblemList />}
          </>
          <SplitPane label="Size of the preview" direction="column" initial={64}>
            <>
              {view === 'forms' ? (
                isOpen && <Inspector focus={focus} />
              ) : (
                <JsonView
                  text={draft.text}
                  onChange={(next) => write(() => next)}
                  onCursor={select}
                  focus={focus}
                />
              )}
              {isNarrow && <ProblemList />}
            </>
            <PreviewPane />
          </SplitPane>
        </SplitPane>
      </div>
    </EditorContext>
  );
}

export function EditorScreen(route: Routes['editor']) {
  const file = useQuery('config.read', { slug: route.slug }, ['pipeline.changed']);
  // Once there is a draft it stays, even if the file can no longer be read.
  if (file.data) return <Workbench {...route} file={file.data} />;
  return <Loaded query={file}>{() => null}</Loaded>;
}
