import { FileDown } from 'lucide-react';
import { EXPORT_FORMATS, type ExportFormat } from '../../../../shared/view.ts';
import { call } from '../../../api/client.ts';
import { bridge } from '../../../bridge/index.ts';
import type { Action } from '../../../ui/menu.tsx';
import { toast } from '../../../ui/toast.tsx';
import { type Layout, shownColumns } from '../grid/columns.ts';
import type { Viewed } from '../use-viewed-rows.ts';

const FORMAT_NAMES: Record<ExportFormat, string> = { csv: 'CSV', parquet: 'Parquet', xlsx: 'Excel (XLSX)' };

async function exportView(
  { source, view, feed }: Viewed,
  layout: Layout,
  format: ExportFormat,
): Promise<void> {
  const columns = shownColumns(feed.columns, layout).map(({ name }) => name);
  const controller = new AbortController();
  const dismiss = toast({
    title: 'Exporting…',
    busy: true,
    action: { label: 'Cancel', run: () => controller.abort() },
  });
  try {
    await bridge.save(await call('viewer.export', { source, view, columns, format }, controller.signal));
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    dismiss();
  }
}

/** Each writes every row of the view, in its order, with the columns that show. */
export const exportActions = (viewed: Viewed, layout: Layout): Action[] =>
  EXPORT_FORMATS.map((format) => ({
    id: `viewer.export.${format}`,
    title: `Export as ${FORMAT_NAMES[format]}`,
    icon: FileDown,
    run: () => exportView(viewed, layout, format),
  }));
