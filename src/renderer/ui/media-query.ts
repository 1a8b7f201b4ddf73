import { useSyncExternalStore } from 'react';

function mediaHook(query: string): () => boolean {
  const media = matchMedia(query);
  const subscribe = (notify: () => void) => {
    media.addEventListener('change', notify);
    return () => media.removeEventListener('change', notify);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

/** For a canvas, which has to read the tokens again when the scheme changes. */
export const useIsDark = mediaHook('(prefers-color-scheme: dark)');

/** The width at which the sidebar folds away. Style sheets use the same figure. */
export const useIsNarrow = mediaHook('(width < 900px)');
