import type { PreviewColumn, PreviewTarget } from '../../../../shared/api/editor.ts';
import { useQuery } from '../../../api/use-query.ts';
import { useEditor } from '../editor-context.ts';

/** A target's columns, for pickers and completion. While the draft has none to give, the last ones stay. */
export function useColumns(target: PreviewTarget | undefined): PreviewColumn[] {
  const { slug, text } = useEditor();
  return useQuery('preview.columns', target ? { slug, text, target } : null).data ?? [];
}
