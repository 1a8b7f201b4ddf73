import { openDialog } from '../../../ui/dialog.tsx';
import { lazyNamed } from '../../feature.ts';

const NewPipelineDialog = lazyNamed(() => import('./new-pipeline-dialog.tsx'), 'NewPipelineDialog');
const ImportDialog = lazyNamed(() => import('./import-dialog.tsx'), 'ImportDialog');

/** With a `path`, it proposes a pipeline for that file. */
export const openNewPipeline = (path?: string) =>
  openDialog((close) => <NewPipelineDialog path={path} onClose={close} />);

export const openImport = (path?: string) =>
  openDialog((close) => <ImportDialog path={path} onClose={close} />);
