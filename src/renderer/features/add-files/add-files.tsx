import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import type { Run } from '../../../shared/run.ts';
import { call } from '../../api/client.ts';
import { pipelineName, useLake } from '../../api/lake-store.ts';
import { bridge } from '../../bridge/index.ts';
import { runCommand } from '../../commands/commands.ts';
import { navigate, useRoute } from '../../navigation/navigate.ts';
import { slugOf } from '../../navigation/routes.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { plural } from '../../ui/format.ts';
import { attempt, toast } from '../../ui/toast.tsx';
import { openImport, openNewPipeline } from '../editor/pipelines/open-dialogs.tsx';
import { announceRun } from '../runs/run-actions.ts';
import { isRebuild } from '../runs/run-words.ts';
import { type Destination, DestinationDialog } from './destination-dialog.tsx';

export const FORMAT_NAMES: Record<PipelineSummary['sources'][number]['format'], string> = {
  bank_statement: 'Bank exports',
  csv: 'CSV files',
  json: 'JSON files',
  parquet: 'Parquet files',
};

/**
 * Where a file may go: the sources of the pipeline that shows, else of any.
 * The Spending tab asks for bank files, so there it is those that take them.
 * Never the sample's, whose files are deleted with it.
 */
export function destinations(): Destination[] {
  const own = useLake.getState().pipelines.filter(({ sample, sources }) => !sample && sources.length > 0);
  const shown = own.filter(({ slug }) => slug === slugOf(useRoute.getState()));
  const all = (shown.length > 0 ? shown : own).flatMap((pipeline) =>
    pipeline.sources.map((source) => ({ pipeline, source })),
  );
  const banks = all.filter(({ source }) => source.format === 'bank_statement');
  return useRoute.getState().screen === 'spending' && banks.length > 0 ? banks : all;
}

let additionsUnderWay = 0;

async function copyInto({ pipeline, source }: Destination, paths: string[]): Promise<void> {
  const files = plural(paths.length, 'file');
  const dismiss = toast({ title: `Reading ${files}…`, busy: true });
  additionsUnderWay++;
  try {
    const { run } = await call('files.add', { paths, slug: pipeline.slug, source: source.id });
    announceRun(run, `${files} added to ${pipeline.name}`);
    if (slugOf(useRoute.getState()) !== pipeline.slug) runCommand(`open.${pipeline.slug}`);
  } finally {
    additionsUnderWay--;
    dismiss();
  }
}

function addPaths(paths: string[]): void {
  const choices = destinations();
  const [only, ...others] = choices;
  const isOne = (ending: string) => paths.length === 1 && paths[0]!.toLowerCase().endsWith(ending);
  const takesParquet = choices.some(({ source }) => source.format === 'parquet');
  const sendTo = (chosen: Destination | undefined) =>
    chosen ? void attempt(() => copyInto(chosen, paths)) : openNewPipeline(paths[0]);

  if (isOne('.tarn.json')) openImport(paths[0]);
  else if (isOne('.parquet') && !takesParquet) navigate({ screen: 'parquet', path: paths[0]! });
  else if (others.length === 0) sendTo(only);
  else
    openDialog((close) => (
      <DestinationDialog paths={paths} choices={choices} onChoose={sendTo} onClose={close} />
    ));
}

export async function addFiles(files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  await attempt(async () => addPaths(await Promise.all(files.map((file) => bridge.pathOf(file)))));
}

export async function chooseFiles(): Promise<void> {
  // A page may open its own chooser only just after a click or a key, which a native menu item is not.
  if (!navigator.userActivation.isActive && useLake.getState().info?.host === 'desktop') {
    const path = await attempt(() => call('host.pick', { kind: 'file' }));
    if (path) addPaths([path]);
    return;
  }
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void addFiles([...(input.files ?? [])]));
  input.click();
}

/** Tells of files that arrived in a watched folder by some other way than this window. */
export function announceArrivals(run: Run): void {
  const isNews = run.files_read > 0 ? !isRebuild(run) : run.status === 'attention';
  if (run.trigger === 'watch' && isNews && additionsUnderWay === 0)
    announceRun(run, pipelineName(run.pipeline));
}
