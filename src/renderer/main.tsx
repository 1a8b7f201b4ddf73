import '@fontsource-variable/inter';
import './ui/tokens.css';
import './ui/base.css';
import { createRoot } from 'react-dom/client';
import { App } from './frame/app.tsx';

createRoot(document.getElementById('root')!).render(<App />);
