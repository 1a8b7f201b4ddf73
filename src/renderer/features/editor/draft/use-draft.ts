import { useState } from 'react';
import type { ConfigFile } from '../../../../shared/api/pipelines.ts';
import { toProblem } from '../../../../shared/problem.ts';
import { call } from '../../../api/client.ts';
import { useUnsavedGuard } from '../../../navigation/navigate.ts';
import { draftOf, edit, isEdited, receive } from './draft.ts';

function typingIn(): Element | undefined {
  const field = document.activeElement;
  return field?.matches('input:not([type=checkbox]), textarea, [contenteditable]') ? field : undefined;
}

/** The draft of a pipeline's config. `file` is the file as last read. */
export function useDraft(slug: string, file: ConfigFile) {
  const [draft, update] = useState(() => draftOf(file));
  const [seen, setSeen] = useState(file);
  if (file !== seen) {
    setSeen(file);
    update(receive(draft, file));
  }
  useUnsavedGuard(isEdited(draft));

  function write(change: (text: string) => string): void {
    const made = { field: typingIn(), at: Date.now() };
    update((current) => edit(current, change(current.text), made));
  }

  async function save(): Promise<void> {
    const { text, saved } = draft;
    update((current) => ({ ...current, sent: text }));
    try {
      const written = await call('config.save', { slug, text, revision: saved.revision });
      update((current) => receive(current, written));
    } catch (error) {
      update((current) => ({ ...current, sent: undefined }));
      if (toProblem(error).code === 'conflict') {
        const outside = await call('config.read', { slug });
        update((current) => receive(current, outside));
      }
      throw error;
    }
  }

  return { draft, update, write, save };
}
