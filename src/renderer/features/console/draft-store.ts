import { create } from 'zustand';
import { persist } from 'zustand/middleware';

interface Draft {
  sql: string;
  /** The text as it was opened or last saved, which can be replaced without asking. */
  given: string;
  /** The saved query that it began as. */
  name: string | undefined;
}

/** The console's text outlives its screen, so leaving loses nothing and need not ask. */
export const useDraft = create(
  persist((): Draft => ({ sql: '', given: '', name: undefined }), { name: 'console' }),
);
