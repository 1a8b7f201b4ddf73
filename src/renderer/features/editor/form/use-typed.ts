import { useState } from 'react';

/**
 * Keeps what is being typed in a field whose value is not the text itself. `printed` is the value's own text.
 * `accept` passes a text on, and gives what `printed` will then be; nothing, for a text that it cannot take.
 */
export function useTyped(printed: string, accept: (text: string) => string | undefined) {
  const [typed, setTyped] = useState<{ text: string; standsFor: string }>();
  if (typed && typed.standsFor !== printed) setTyped(undefined);
  return {
    text: typed?.standsFor === printed ? typed.text : printed,
    type: (text: string) => setTyped({ text, standsFor: accept(text) ?? printed }),
    settle: () => setTyped(undefined),
  };
}
