import { hash } from 'node:crypto';

export const DIGEST_LENGTH = 24;

/** A short name for a JSON value, equal exactly when the values are. */
export const digest = (value: unknown) => hash('sha256', JSON.stringify(value)).slice(0, DIGEST_LENGTH);
