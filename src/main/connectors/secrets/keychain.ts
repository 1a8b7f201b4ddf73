import { ProblemError } from '../../../shared/problem.ts';

const SERVICE = 'tarn';
/** Linux would otherwise fall back on the kernel's keyring, which forgets everything at the next boot. */
const OPTIONS = { linux: { store: 'secret-service' } } as const;

/** The host is kept with the value, where no edit of the lake can change it. */
export interface StoredSecret {
  host: string;
  value: string;
}

export const ENVIRONMENT_PREFIX = 'TARN_SECRET_';

/** Names match in any letter case, as the environment's do on Windows. */
export const canonicalName = (name: string) => name.toUpperCase();

async function withKeychain<T>(work: (keyring: typeof import('@napi-rs/keyring')) => Promise<T>): Promise<T> {
  try {
    return await work(await import('@napi-rs/keyring'));
  } catch (cause) {
    throw new ProblemError(
      {
        code: 'no-keychain',
        message: 'This machine has no system keychain that Tarn can open.',
        hint: `Unlock the keychain, or give each secret in an environment variable: ${ENVIRONMENT_PREFIX}NAME for \${secret:NAME}.`,
      },
      { cause },
    );
  }
}

export async function readStored(name: string): Promise<StoredSecret | undefined> {
  const text = await withKeychain(({ AsyncEntry }) =>
    new AsyncEntry(SERVICE, canonicalName(name), OPTIONS).getPassword(),
  );
  return text ? (JSON.parse(text) as StoredSecret) : undefined;
}

export const writeStored = (name: string, secret: StoredSecret) =>
  withKeychain(({ AsyncEntry }) =>
    new AsyncEntry(SERVICE, canonicalName(name), OPTIONS).setPassword(JSON.stringify(secret)),
  );

/** Whether there was such a secret. */
export const removeStored = (name: string) =>
  withKeychain(({ AsyncEntry }) => new AsyncEntry(SERVICE, canonicalName(name), OPTIONS).deleteCredential());

export async function listStored(): Promise<{ name: string; host: string }[]> {
  const credentials = await withKeychain(({ findCredentialsAsync }) => findCredentialsAsync(SERVICE));
  return credentials.map(({ account, password }) => ({
    name: account,
    host: (JSON.parse(password) as StoredSecret).host,
  }));
}
