import '@fontsource-variable/inter';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { config } from 'zod/v4/core';
import { followActiveRuns } from './api/active-runs.ts';
import { followLake } from './api/lake-store.ts';
import { listenForCommands } from './commands/shortcuts.ts';
import { App } from './frame/app.tsx';
import { warmUp } from './frame/warm-up.ts';

// Otherwise zod tries `eval`, which the content security policy reports as an error.
config({ jitless: true });

followLake();
followActiveRuns();
listenForCommands();
createRoot(document.getElementById('root')!).render(<App />);
void warmUp();
