import { z } from 'zod';
import { secretName } from '../config/secrets.ts';
import type { Problem } from '../problem.ts';
import { takes } from './method.ts';

/** All that the API tells of a secret. No method gives a value. */
export interface SecretInfo {
  name: string;
  from: 'keychain' | 'environment' | 'missing';
  /** The host that it is tied to; for one that is missing, the host that it is wanted for. */
  host: string | null;
  /** Imports as `<pipeline>/<id>`, and `mirror`. */
  usedBy: string[];
}

export const secretMethods = {
  /** `keychain` says why none can be stored, where that is so. */
  'secrets.list': takes(z.object({})).gives<{ secrets: SecretInfo[]; keychain: Problem | null }>(),
  /** Without `host`, it is the host of the value if that is an address, else the one that the lake sends it to. */
  'secrets.set': takes(
    z.object({ name: secretName, value: z.string().min(1), host: z.string().optional() }),
  ).gives<{
    host: string;
  }>(),
  'secrets.remove': takes(z.object({ name: secretName })).gives(),
};

export interface SecretEvents {
  'secrets.changed': object;
}
