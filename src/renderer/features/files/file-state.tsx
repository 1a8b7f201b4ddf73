import type { FileState, RawFile } from '../../../shared/api/files.ts';
import { Badge } from '../../ui/badge.tsx';
import type { Tone } from '../../ui/tone.ts';

/** The most pressing first. */
export const FILE_STATES: { id: FileState; label: string; tone: Tone }[] = [
  { id: 'held', label: 'Held back', tone: 'warning' },
  { id: 'unsupported', label: 'Not readable', tone: 'warning' },
  { id: 'waiting', label: 'Waiting', tone: 'accent' },
  { id: 'read', label: 'Read', tone: 'success' },
  { id: 'skipped', label: 'Skipped', tone: 'neutral' },
];

/** Where pipelines differ about a file, the most pressing of their states. */
export const urgencyOf = ({ uses }: RawFile) =>
  FILE_STATES.findIndex(({ id }) => uses.some(({ state }) => state === id));

export function FileStateBadge({ file }: { file: RawFile }) {
  const state = FILE_STATES[urgencyOf(file)];
  return state && <Badge tone={state.tone}>{state.label}</Badge>;
}

/** The events after which a file's state may be different. */
export const FILE_EVENTS = ['run.changed', 'pipeline.changed'] as const;

export function splitPath(file: string): { folder: string; name: string } {
  const cut = file.lastIndexOf('/') + 1;
  return { folder: file.slice(0, cut), name: file.slice(cut) };
}
