import { Braces, Calendar, Clock, Hash, type LucideIcon, Shapes, ToggleLeft, Type } from 'lucide-react';
import type { ValueKind } from '../../../../shared/result.ts';

export const KIND_ICONS: Record<ValueKind, LucideIcon> = {
  text: Type,
  integer: Hash,
  decimal: Hash,
  float: Hash,
  bool: ToggleLeft,
  date: Calendar,
  timestamp: Clock,
  nested: Braces,
  other: Shapes,
};
