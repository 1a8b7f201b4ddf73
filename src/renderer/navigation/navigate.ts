import { useEffect } from 'react';
import { create } from 'zustand';
import { confirm } from '../ui/dialog.tsx';
import { fromHash, type Route, screenKey, toHash } from './routes.ts';

export const useRoute = create<Route>(() => fromHash(location.hash));

let unsavedEdits = 0;

/** While `isUnsaved`, leaving the screen or closing the window asks first. */
export function useUnsavedGuard(isUnsaved: boolean): void {
  useEffect(() => {
    if (!isUnsaved) return undefined;
    unsavedEdits++;
    return () => {
      unsavedEdits--;
    };
  }, [isUnsaved]);
}

/** True at once if nothing is unsaved, else when the user agrees to lose it. */
export async function mayDiscardEdits(): Promise<boolean> {
  if (unsavedEdits === 0) return true;
  return confirm({
    title: 'Discard your changes?',
    message: 'This screen has edits that are not saved.',
    action: 'Discard changes',
  });
}

const losesEdits = (next: Route) => unsavedEdits > 0 && screenKey(next) !== screenKey(useRoute.getState());

/** With `replace`, Back does not return to the present route. */
export function navigate(route: Route, { replace = false } = {}): void {
  const go = () => {
    const hash = toHash(route);
    if (replace || hash === location.hash) history.replaceState(null, '', hash);
    else history.pushState(null, '', hash);
    useRoute.setState(route, true);
  };
  if (losesEdits(route)) void mayDiscardEdits().then((agreed) => agreed && go());
  else go();
}

addEventListener('popstate', () => {
  const next = fromHash(location.hash);
  // The browser has moved already; the URL goes back to the screen that shows until the user agrees.
  const isHeld = losesEdits(next);
  if (isHeld) history.pushState(null, '', toHash(useRoute.getState()));
  navigate(next, { replace: true });
});

addEventListener('beforeunload', (event) => {
  if (unsavedEdits > 0) event.preventDefault();
});
