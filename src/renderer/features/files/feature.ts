import { Files } from 'lucide-react';
import { type Feature, lazyNamed } from '../feature.ts';

export const files: Feature = {
  screens: {
    files: lazyNamed(() => import('./files-screen.tsx'), 'FilesScreen'),
    file: lazyNamed(() => import('./file-screen.tsx'), 'FileScreen'),
  },
  links: [{ route: { screen: 'files' }, label: 'Files', icon: Files, shortcut: 'G F' }],
};
