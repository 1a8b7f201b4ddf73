import { FileSearch, FolderSearch } from 'lucide-react';
import { type Feature, lazyNamed } from '../feature.ts';

const open = (kind: 'file' | 'folder') => async () => (await import('./open-parquet.tsx')).openParquet(kind);

export const viewer: Feature = {
  screens: {
    table: lazyNamed(() => import('./table-screen.tsx'), 'TableScreen'),
    parquet: lazyNamed(() => import('./table-screen.tsx'), 'ParquetScreen'),
  },
  commands: [
    { id: 'parquet.open', title: 'Open a Parquet file…', icon: FileSearch, run: open('file') },
    { id: 'parquet.open-folder', title: 'Open a Parquet folder…', icon: FolderSearch, run: open('folder') },
  ],
};
