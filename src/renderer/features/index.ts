import { addFiles } from './add-files/feature.ts';
import { sqlConsole } from './console/feature.ts';
import { dashboards } from './dashboards/feature.ts';
import { files } from './files/feature.ts';
import { editor } from './editor/feature.tsx';
import { imports } from './imports/feature.ts';
import { lake } from './lake/feature.tsx';
import { pipeline } from './pipeline/feature.ts';
import { runs } from './runs/feature.ts';
import { spending } from './spending/feature.ts';
import { statements } from './statements/feature.ts';
import { viewer } from './viewer/feature.ts';
import type { Feature } from './feature.ts';

/** In the order of their tabs, links and settings. A pipeline opens at the first tab that it shows. */
export const FEATURES: Feature[] = [
  spending,
  pipeline,
  dashboards,
  statements,
  lake,
  addFiles,
  viewer,
  sqlConsole,
  files,
  // The tabs of other features come before the Runs tab.
  imports,
  editor,
  runs,
];
