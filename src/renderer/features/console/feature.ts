import { SquareTerminal } from 'lucide-react';
import { type Feature, lazyNamed } from '../feature.ts';

export const sqlConsole: Feature = {
  screens: { console: lazyNamed(() => import('./console-screen.tsx'), 'ConsoleScreen') },
  links: [{ route: { screen: 'console' }, label: 'SQL console', icon: SquareTerminal, shortcut: 'G Q' }],
};
