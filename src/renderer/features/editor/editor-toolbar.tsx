import { Braces, History, Redo2, Save, Settings2, Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { ProblemError } from '../../../shared/problem.ts';
import { type Command, useCommands } from '../../commands/commands.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { Spacer, Toolbar } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toast.tsx';
import { Segmented } from '../../ui/toggle.tsx';
import { lazyNamed } from '../feature.ts';
import { AddNodeMenu } from './add-node-menu.tsx';
import { edit, isEdited, redo, undo } from './draft/draft.ts';
import type { useDraft } from './draft/use-draft.ts';
import { useEditor } from './editor-context.ts';
import { hasUnfinished } from './form/unfinished.ts';

const VersionsDialog = lazyNamed(() => import('./versions/versions-dialog.tsx'), 'VersionsDialog');

const VIEWS = [
  { id: 'forms', label: 'Forms' },
  { id: 'json', label: 'JSON' },
] as const;

export type View = (typeof VIEWS)[number]['id'];

interface EditorToolbarProps extends ReturnType<typeof useDraft> {
  view: View;
  onView: (view: View) => void;
  isReadable: boolean;
}

/** Undo is the draft's in every field of the editor, in place of the browser's own for that one field. */
function useUndoKeys(onKey: (step: typeof undo) => void): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const key = event.key.toLowerCase();
    const isInDialog = event.target instanceof Element && event.target.closest('[role=dialog]');
    if (isInDialog || !(event.ctrlKey || event.metaKey) || event.altKey || !['y', 'z'].includes(key)) return;
    event.preventDefault();
    onKey(key === 'y' || event.shiftKey ? redo : undo);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, []);
}

const refuse = (message: string) => new ProblemError({ code: 'unfinished', message });

export function EditorToolbar({ draft, update, save, view, onView, isReadable }: EditorToolbarProps) {
  const { slug, select } = useEditor();
  const edited = isEdited(draft);
  const isSaving = draft.sent !== undefined;
  useUndoKeys(update);

  async function saveIfReady() {
    if (hasUnfinished()) throw refuse('Finish the formula that is marked in red, then save.');
    if (draft.clash) throw refuse('First choose between your edits and those made outside.');
    if (edited && !isSaving) await save();
  }

  const showVersions = () =>
    openDialog((close) => (
      <VersionsDialog
        slug={slug}
        text={draft.text}
        onRestore={(text) => update((current) => edit(current, text))}
        onClose={close}
      />
    ));

  const other = view === 'forms' ? VIEWS[1] : VIEWS[0];
  const commands: Command[] = [
    { id: 'editor.save', title: 'Save the pipeline', icon: Save, shortcut: 'Mod+S', run: saveIfReady },
    {
      id: 'editor.view',
      title: `Edit as ${other.label}`,
      icon: Braces,
      shortcut: 'Mod+J',
      run: () => onView(other.id),
    },
    { id: 'editor.versions', title: 'Earlier versions…', icon: History, run: showVersions },
  ];
  useCommands(commands);

  return (
    <Toolbar label="Editor">
      <Segmented label="View" options={VIEWS} value={view} onChange={onView} />
      <AddNodeMenu isDisabled={!isReadable} />
      <IconButton icon={Settings2} label="Pipeline settings" onPress={() => select('')} />
      <Spacer />
      <output className="muted truncate">
        {isReadable ? (edited ? 'Unsaved changes' : 'Saved') : 'Mend the JSON to use the forms'}
      </output>
      <IconButton
        icon={Undo2}
        label="Undo"
        shortcut="Mod+Z"
        isDisabled={draft.past.length === 0}
        onPress={() => update(undo)}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut="Mod+Shift+Z"
        isDisabled={draft.future.length === 0}
        onPress={() => update(redo)}
      />
      <IconButton icon={History} label="Earlier versions" onPress={showVersions} />
      <Button
        variant={edited ? 'primary' : 'default'}
        isDisabled={!edited}
        isPending={isSaving}
        onPress={() => attempt(saveIfReady)}
      >
        Save
      </Button>
    </Toolbar>
  );
}
