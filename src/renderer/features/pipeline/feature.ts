import { Play, RefreshCw, Trash2 } from 'lucide-react';
import type { Feature } from '../feature.ts';
import { startRun } from '../runs/run-actions.ts';
import { deletePipeline } from './delete-pipeline.ts';
import { OverviewScreen } from './overview-screen.tsx';

export const pipeline: Feature = {
  screens: { pipeline: OverviewScreen },
  tabs: [{ screen: 'pipeline', label: 'Overview' }],
  pipelineActions: (summary) => [
    {
      id: 'pipeline.run',
      title: 'Run',
      icon: Play,
      shortcut: 'Mod+Enter',
      run: () => startRun(summary.slug),
    },
    {
      id: 'pipeline.rebuild',
      title: 'Rebuild from all files',
      icon: RefreshCw,
      run: () => startRun(summary.slug, { full: true }),
    },
    {
      id: 'pipeline.delete',
      title: summary.sample ? 'Remove sample' : 'Delete pipeline…',
      icon: Trash2,
      danger: true,
      run: () => deletePipeline(summary),
    },
  ],
};
