import { FilePlus2 } from 'lucide-react';
import type { Feature } from '../feature.ts';
import { chooseFiles } from './add-files.tsx';

export const addFiles: Feature = {
  commands: [{ id: 'files.add', title: 'Add files…', icon: FilePlus2, shortcut: 'Mod+O', run: chooseFiles }],
};
