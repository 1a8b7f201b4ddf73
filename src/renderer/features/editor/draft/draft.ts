import type { ConfigFile } from '../../../../shared/api/pipelines.ts';
import { mergeTexts } from './merge.ts';

const UNDO_STEPS = 200;
/** Keys typed in one field with no longer pause than this are undone together. */
const BURST_MS = 1000;

/** The one text that forms and JSON both show and change. */
export interface Draft {
  /** The file that the edits were made to. */
  saved: ConfigFile;
  text: string;
  past: string[];
  future: string[];
  /** The file as it is now, when it changed outside in a place that has unsaved edits. */
  clash?: ConfigFile;
  /** A text on its way to the file, which is no outside edit when it comes back. */
  sent?: string;
  lastEdit?: Edit;
}

/** `field` is what had the focus; an edit without one is always a step of its own. */
interface Edit {
  field: unknown;
  at: number;
}

export const draftOf = (saved: ConfigFile): Draft => ({ saved, text: saved.text, past: [], future: [] });

export const isEdited = ({ text, saved }: Draft) => text !== saved.text;

export function edit(draft: Draft, text: string, made?: Edit): Draft {
  if (text === draft.text) return draft;
  const { lastEdit } = draft;
  const continues = made?.field && lastEdit?.field === made.field && made.at - lastEdit.at < BURST_MS;
  const past = continues ? draft.past : [...draft.past, draft.text].slice(-UNDO_STEPS);
  return { ...draft, text, past, future: [], lastEdit: made };
}

export function undo(draft: Draft): Draft {
  const text = draft.past.at(-1);
  if (text === undefined) return draft;
  return {
    ...draft,
    text,
    past: draft.past.slice(0, -1),
    future: [...draft.future, draft.text],
    lastEdit: undefined,
  };
}

export function redo(draft: Draft): Draft {
  const text = draft.future.at(-1);
  if (text === undefined) return draft;
  return {
    ...draft,
    text,
    past: [...draft.past, draft.text],
    future: draft.future.slice(0, -1),
    lastEdit: undefined,
  };
}

/** Takes in the file as it is now. Undo starts afresh after an outside edit, or it would take that back too. */
export function receive(draft: Draft, file: ConfigFile): Draft {
  if ([draft.saved.text, draft.text, draft.sent].includes(file.text)) {
    const sent = file.text === draft.sent ? undefined : draft.sent;
    return { ...draft, saved: file, clash: undefined, sent, lastEdit: undefined };
  }
  const text = isEdited(draft) ? mergeTexts(draft.saved.text, draft.text, file.text) : file.text;
  return text === undefined ? { ...draft, clash: file } : { ...draftOf(file), text };
}

/** Ends a clash by the user's choice. The side not chosen is one undo away. */
export function settleClash(draft: Draft, keep: 'mine' | 'theirs'): Draft {
  if (!draft.clash) return draft;
  const [kept, other] = keep === 'mine' ? [draft.text, draft.clash.text] : [draft.clash.text, draft.text];
  return { ...draftOf(draft.clash), text: kept, past: [other] };
}
