import { join } from 'node:path';
import { app, type Rectangle } from 'electron';
import { readJson, writeJson } from '../engine/lake/json-file.ts';

/** What the desktop app remembers on this machine, outside any lake. */
export interface Preferences {
  lake?: string;
  window?: { bounds: Rectangle; maximized: boolean };
}

const preferencesPath = () => join(app.getPath('userData'), 'desktop.json');

export function readPreferences(): Preferences {
  try {
    return readJson<Preferences>(preferencesPath()) ?? {};
  } catch {
    // Nothing here is worth refusing to start over.
    return {};
  }
}

export function remember(changes: Preferences): void {
  try {
    writeJson(preferencesPath(), { ...readPreferences(), ...changes });
  } catch (error) {
    console.error('The preferences could not be saved.', error);
  }
}
