import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { hostOf } from '../../../shared/config/hosts.ts';
import { secretReference, secretsUsed } from '../../../shared/config/secrets.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { mirrorEndpoint, type MirrorSettings, mirrorSettings } from '../../../shared/mirror.ts';
import { jsonPointer, type Problem, ProblemError } from '../../../shared/problem.ts';
import { mirrorFolder, SETTINGS_FILE } from '../../connectors/mirror/destination.ts';
import { isMissing } from '../../engine/lake/json-file.ts';
import { nameFrom, storeUnderFreeName } from '../secrets/move-literals.ts';

const TYPED_KEY = 'SECRET_KEY';

function check(value: unknown): { settings?: MirrorSettings; problem?: Problem } {
  const { data, error } = mirrorSettings.safeParse(value);
  if (data) return { settings: data };
  const { message, path } = error.issues[0]!;
  return { problem: { code: 'config-mirror', message, file: SETTINGS_FILE, path: jsonPointer(...path) } };
}

/** Neither is given when no mirror is set up. */
export function readSettings(lake: string): { settings?: MirrorSettings; problem?: Problem } {
  try {
    return check(readJsonc(new TextDecoder().decode(readFileSync(join(lake, SETTINGS_FILE)))));
  } catch (error) {
    if (isMissing(error)) return {};
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : (error as Error).message;
    return {
      problem: {
        code: 'config-mirror',
        message: `The settings cannot be read: ${cause}.`,
        file: SETTINGS_FILE,
      },
    };
  }
}

export function requireSettings(lake: string): MirrorSettings {
  const { settings, problem } = readSettings(lake);
  if (settings) return settings;
  const hint = 'Set one up in Settings, or with "tarn mirror set".';
  throw new ProblemError(problem ?? { code: 'not-found', message: 'This lake has no mirror.', hint });
}

/** Settings from a form, with a secret key that was typed into them set apart. */
export function readDraft(lake: string, draft: MirrorSettings) {
  const key = draft.secret_access_key;
  const typed = key !== undefined && secretsUsed(key).length === 0 ? key : undefined;
  const { settings, problem } = check({
    ...draft,
    ...(typed && { secret_access_key: secretReference(TYPED_KEY) }),
  });
  if (!settings) throw new ProblemError({ code: 'config-mirror', message: problem!.message });
  mirrorFolder(lake, settings.folder);
  return { settings, typed, given: typed ? { [TYPED_KEY]: typed } : ({} as Record<string, string>) };
}

export async function saveSettings(lake: string, draft: MirrorSettings): Promise<void> {
  const { settings, typed } = readDraft(lake, draft);
  if (typed) {
    const stem = nameFrom('S3', settings.bucket, 'KEY');
    const name = await storeUnderFreeName(stem, hostOf(mirrorEndpoint(settings))!, typed);
    settings.secret_access_key = secretReference(name);
  }
  writeFileAtomic.sync(join(lake, SETTINGS_FILE), `${JSON.stringify(settings, null, 2)}\n`);
}

export const removeSettings = (lake: string) => rmSync(join(lake, SETTINGS_FILE), { force: true });
