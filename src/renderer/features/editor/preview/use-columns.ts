import type { PreviewColumn, PreviewTarget } from '../../../../shared/api/editor.ts';
import { useQuery } from '../../../api/use-query.ts';
import { PAUSE, useSettled } from '../draft/use-settled.ts';
import { useEditor } from '../editor-context.ts';

/** A target's columns, for pickers and completion. While the draft has none to give, the last ones stay. */
export function useColumns(target: PreviewTarget | undefined): PreviewColumn[] {
  const { slug, text: typed } = useEditor();
  // Columns seldom change, and asking at every key would slow the rows down.
  const text = useSettled(typed, PAUSE.toRest);
  return useQuery('preview.columns', target ? { slug, text, target } : null, ['tables.changed']).data ?? [];
}
