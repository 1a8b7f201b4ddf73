import { useEffect } from 'react';
import { useUnsavedGuard } from '../../../navigation/navigate.ts';
import { confirm } from '../../../ui/dialog.tsx';

let unfinished = 0;

/** A formula that cannot be read yet is only in its field, and goes when the field does. */
export function useUnfinished(isUnfinished: boolean): void {
  useUnsavedGuard(isUnfinished);
  useEffect(() => {
    if (!isUnfinished) return undefined;
    unfinished++;
    return () => {
      unfinished--;
    };
  }, [isUnfinished]);
}

export const hasUnfinished = () => unfinished > 0;

/** Does something that takes the form away, after asking if a formula would be lost. */
export function leaveForm(leave: () => void): void {
  if (!hasUnfinished()) return leave();
  void confirm({
    title: 'Leave the unfinished formula?',
    message: 'It cannot be read yet, so it goes back to the last form that could.',
    action: 'Leave it',
  }).then((agreed) => agreed && leave());
}
