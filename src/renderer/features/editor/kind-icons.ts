import {
  BookOpen,
  CloudDownload,
  FolderOpen,
  Layers,
  type LucideIcon,
  SquareFunction,
  Table2,
} from 'lucide-react';
import type { NodeKind } from './model/nodes.ts';

export const KIND_ICONS: Record<NodeKind, LucideIcon> = {
  source: FolderOpen,
  import: CloudDownload,
  lookup: BookOpen,
  mapping: SquareFunction,
  promotion: Layers,
  table: Table2,
};
