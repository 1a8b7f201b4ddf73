import { type Feature, lazyNamed } from '../feature.ts';

export const imports: Feature = {
  screens: { imports: lazyNamed(() => import('./imports-screen.tsx'), 'ImportsScreen') },
  tabs: [{ screen: 'imports', label: 'Imports' }],
  settings: [
    lazyNamed(() => import('./secrets-card.tsx'), 'SecretsCard'),
    lazyNamed(() => import('./mirror-card.tsx'), 'MirrorCard'),
  ],
};
