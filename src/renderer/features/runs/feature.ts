import { Activity } from 'lucide-react';
import { type Feature, lazyNamed } from '../feature.ts';

export const runs: Feature = {
  screens: {
    runs: lazyNamed(() => import('./history-screen.tsx'), 'HistoryScreen'),
    history: lazyNamed(() => import('./history-screen.tsx'), 'RunHistory'),
    run: lazyNamed(() => import('./run-screen.tsx'), 'RunScreen'),
  },
  tabs: [{ screen: 'history', label: 'Runs' }],
  links: [{ route: { screen: 'runs' }, label: 'Runs', icon: Activity, shortcut: 'G R' }],
};
