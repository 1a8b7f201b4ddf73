import { hash } from 'node:crypto';
import type { Connector } from '../../../shared/config/connector.ts';
import { connectorHost } from '../../../shared/config/hosts.ts';
import { replaceLiteralSecrets, secretReference } from '../../../shared/config/secrets.ts';
import { type JsonObject, sameJson } from '../../../shared/json/value.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { readStored, writeStored } from '../../connectors/secrets/keychain.ts';

/** A name for a secret from the words that say whose it is: `SHOP_ORDERS_PASSWORD`. */
export const nameFrom = (...words: string[]) =>
  words.join('_').toUpperCase().replaceAll(/\W+/g, '_').slice(-80).replace(/^\d/, '_$&');

/** Takes the passwords and tokens out of a connector. `nameOf` names each. */
export function liftLiterals(connector: Connector, nameOf: (label: string, value: string) => string) {
  const values: Record<string, string> = {};
  const lifted = replaceLiteralSecrets(connector, ({ label, value }) => {
    const name = nameOf(label, value);
    values[name] = value;
    return secretReference(name);
  });
  return { connector: lifted, values };
}

/** Tells literals apart for as long as they are not stored. */
export const passingName = (label: string, value: string) =>
  nameFrom(label, hash('sha256', value).slice(0, 6));

/** The keychain serves every lake of the machine, so a name that holds something else is never taken over. */
export async function storeUnderFreeName(stem: string, host: string, value: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? stem : `${stem}_${copy}`;
    const stored = await readStored(name);
    if (stored && !sameJson(stored, { host, value })) continue;
    await writeStored(name, { host, value });
    return name;
  }
}

/**
 * Stores a connector's literal secrets in the keychain, and gives the keys of its config that change, with the
 * names used. Without a keychain it throws, so that nothing is saved.
 */
export async function moveLiterals(connector: Connector, owner: string[]) {
  const found: [label: string, value: string][] = [];
  liftLiterals(connector, (label, value) => (found.push([label, value]), label));
  if (found.length === 0) return { changes: {}, names: [] };

  const host = connectorHost(liftLiterals(connector, passingName).connector);
  if (!host) {
    throw new ProblemError({
      code: 'secret-host',
      message: `The ${found[0]![0]} cannot be moved to the keychain, because the address names no host to tie it to.`,
      hint: 'Add it under Secrets in Settings, and write ${secret:NAME} in its place.',
    });
  }
  const names = new Map<string, string>();
  for (const [label, value] of found) {
    names.set(value, names.get(value) ?? (await storeUnderFreeName(nameFrom(...owner, label), host, value)));
  }
  const before: JsonObject = connector.config;
  const after = liftLiterals(connector, (_, value) => names.get(value)!).connector.config;
  const changes = Object.fromEntries(
    Object.entries(after).filter(([key, value]) => !sameJson(value, before[key])),
  );
  return { changes, names: [...names.values()] };
}
