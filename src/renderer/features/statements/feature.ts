import { type Feature, lazyNamed } from '../feature.ts';

export const statements: Feature = {
  screens: { statements: lazyNamed(() => import('./statements-screen.tsx'), 'StatementsScreen') },
  tabs: [
    {
      screen: 'statements',
      label: 'Statements',
      shows: ({ sources }) => sources.some(({ format }) => format === 'bank_statement'),
    },
  ],
};
