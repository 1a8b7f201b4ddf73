import '@fontsource-variable/inter';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { followActiveRuns } from './api/active-runs.ts';
import { followLake } from './api/lake-store.ts';
import { listenForCommands } from './commands/shortcuts.ts';
import { App } from './frame/app.tsx';

followLake();
followActiveRuns();
listenForCommands();
createRoot(document.getElementById('root')!).render(<App />);
