import type { SavedQuery } from '../../../shared/api/queries.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { confirm, openDialog } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { useDraft } from './draft-store.ts';
import { SaveDialog } from './save-dialog.tsx';

/** Puts other text in the console, asking first if that would lose what was typed. */
export async function replaceDraft(sql: string, saved?: SavedQuery): Promise<boolean> {
  const draft = useDraft.getState();
  const isKept = !draft.sql.trim() || draft.sql === sql || draft.sql === draft.given;
  const question = {
    title: 'Replace your query?',
    message: 'The query in the console is not saved.',
    action: 'Replace it',
  };
  if (!isKept && !(await confirm(question))) return false;
  useDraft.setState({ sql, given: sql, name: saved?.name });
  return true;
}

export function useSavedQueries() {
  const list = useQuery('queries.list', {});
  const name = useDraft((draft) => draft.name);
  const current = list.data?.find((query) => query.name === name);

  async function write(as: string, replace: boolean): Promise<void> {
    const { sql } = useDraft.getState();
    await call('queries.save', { name: as, sql, replace });
    useDraft.setState({ given: sql, name: as });
    list.reload();
    toast({ title: `Saved “${as}”` });
  }

  const saveAs = () =>
    openDialog((close) => <SaveDialog onSave={(as) => write(as, false)} onClose={close} />);

  async function remove(query: SavedQuery): Promise<void> {
    const message = "Its file is removed from the lake's queries folder.";
    if (!(await confirm({ title: `Delete “${query.name}”?`, message, action: 'Delete' }))) return;
    await call('queries.delete', { name: query.name });
    list.reload();
  }

  return {
    all: list.data ?? [],
    current,
    saveAs,
    remove,
    save: () => (current ? write(current.name, true) : saveAs()),
  };
}
