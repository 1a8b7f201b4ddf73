import { Copy, FileDown, FileUp, Pencil, Plus } from 'lucide-react';
import { call } from '../../api/client.ts';
import { bridge } from '../../bridge/index.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { type Feature, lazyNamed } from '../feature.ts';
import { openImport, openNewPipeline } from './pipelines/open-dialogs.tsx';

const RenameDialog = lazyNamed(() => import('./pipelines/name-dialogs.tsx'), 'RenameDialog');
const DuplicateDialog = lazyNamed(() => import('./pipelines/name-dialogs.tsx'), 'DuplicateDialog');

export const editor: Feature = {
  screens: { editor: lazyNamed(() => import('./editor-screen.tsx'), 'EditorScreen') },
  tabs: [{ screen: 'editor', label: 'Editor' }],
  commands: [
    {
      id: 'pipeline.new',
      title: 'New pipeline…',
      icon: Plus,
      run: () => openNewPipeline(),
    },
    {
      id: 'pipeline.import',
      title: 'Import a pipeline…',
      icon: FileUp,
      run: () => openImport(),
    },
  ],
  pipelineActions: (pipeline) => [
    {
      id: 'pipeline.rename',
      title: 'Rename…',
      icon: Pencil,
      run: () => openDialog((close) => <RenameDialog pipeline={pipeline} onClose={close} />),
    },
    {
      id: 'pipeline.duplicate',
      title: 'Duplicate…',
      icon: Copy,
      run: () => openDialog((close) => <DuplicateDialog pipeline={pipeline} onClose={close} />),
    },
    {
      id: 'pipeline.export',
      title: 'Export as a file…',
      icon: FileDown,
      run: async () => bridge.save(await call('pipelines.export', { slug: pipeline.slug })),
    },
  ],
};
