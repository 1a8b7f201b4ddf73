import type { Feature } from './feature.ts';

/** In the order of their tabs, links and settings. A pipeline opens at the first tab that it shows. */
export const FEATURES: Feature[] = [
  // One line for each feature.
];
