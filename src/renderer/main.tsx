import '@fontsource-variable/inter';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { config } from 'zod/v4/core';
import { followActiveRuns } from './api/active-runs.ts';
import { call } from './api/client.ts';
import { followLake } from './api/lake-store.ts';
import { listenForCommands } from './commands/shortcuts.ts';
import { preload } from './features/feature.ts';
import { SCREENS } from './frame/registry.ts';
import { App } from './frame/app.tsx';

const PRELOAD_AFTER_MILLISECONDS = 1000;

// Otherwise zod tries `eval`, which the content security policy reports as an error.
config({ jitless: true });

followLake();
followActiveRuns();
listenForCommands();
createRoot(document.getElementById('root')!).render(<App />);

// A table is what most people open next, and both the grid and the service's reader are slow to load.
setTimeout(() => {
  preload(SCREENS.table);
  call('queries.catalog', {}).catch(() => undefined);
}, PRELOAD_AFTER_MILLISECONDS);
