import type { Handlers } from '../../../shared/api/method.ts';
import type { SecretInfo, secretMethods } from '../../../shared/api/secrets.ts';
import { addressOf, connectorHost, hostOf } from '../../../shared/config/hosts.ts';
import { secretReference, secretsUsed } from '../../../shared/config/secrets.ts';
import { mirrorEndpoint } from '../../../shared/mirror.ts';
import { type Problem, ProblemError, toProblem } from '../../../shared/problem.ts';
import { connectionsHeld } from '../../connectors/consent.ts';
import { canonicalName, listStored, removeStored, writeStored } from '../../connectors/secrets/keychain.ts';
import { fromEnvironment } from '../../connectors/secrets/secrets.ts';
import type { ServiceContext } from '../context.ts';
import { allImports } from '../imports/written-imports.ts';
import { readSettings } from '../mirror/settings.ts';

interface Use {
  name: string;
  by: string;
  host?: string;
  /** The secret is the address itself. */
  isAddress?: boolean;
}

function findUses(context: ServiceContext): Use[] {
  const { settings } = readSettings(context.lake);
  const ofMirror = secretsUsed(settings ?? {}).map((name) => ({
    name,
    by: 'mirror',
    host: hostOf(mirrorEndpoint(settings!)),
  }));
  const ofImports = allImports(context).flatMap(({ slug, id, connector }) =>
    secretsUsed(connector).map((name) => ({
      name,
      by: `${slug}/${id}`,
      // A host that the user has not accepted is never the default.
      host: connectionsHeld(context.lake, slug) ? undefined : connectorHost(connector),
      isAddress: addressOf(connector)?.startsWith(secretReference(name)),
    })),
  );
  return [...ofImports, ...ofMirror];
}

function onlyHost(uses: readonly Use[]): string | undefined {
  const hosts = new Set(uses.map(({ host }) => host));
  return hosts.size === 1 ? uses[0]!.host : undefined;
}

async function listSecrets(context: ServiceContext) {
  let keychain: Problem | null = null;
  const stored = await listStored().catch((error: unknown) => ((keychain = toProblem(error)), []));
  const uses = Map.groupBy(findUses(context), ({ name }) => canonicalName(name));
  const names = new Set([...uses.keys(), ...stored.map(({ name }) => name)]);
  const secrets = [...names].sort().map((name): SecretInfo => {
    const own = uses.get(name) ?? [];
    const usedBy = own.map(({ by }) => by);
    if (fromEnvironment(own[0]?.name ?? name)) return { name, from: 'environment', host: null, usedBy };
    const host = stored.find((secret) => secret.name === name)?.host;
    return { name, from: host ? 'keychain' : 'missing', host: host ?? onlyHost(own) ?? null, usedBy };
  });
  return { secrets, keychain };
}

/** People paste whole addresses where a host is asked for. */
const bareHost = (text: string) => hostOf(text.includes('://') ? text : `tarn://${text}`);

export function secretHandlers(context: ServiceContext): Handlers<typeof secretMethods> {
  return {
    'secrets.list': () => listSecrets(context),

    'secrets.set': async ({ name, value, host: given }) => {
      const uses = findUses(context).filter((use) => canonicalName(use.name) === canonicalName(name));
      const isAddress = uses.some((use) => use.isAddress) || (uses.length === 0 && value.includes('://'));
      const host = given?.trim() ? bareHost(given.trim()) : isAddress ? hostOf(value) : onlyHost(uses);
      if (!host) {
        throw new ProblemError({
          code: 'usage',
          message: `Say which host may be sent ${name}, such as api.example.com.`,
          hint: 'A secret is only ever sent to the host that it was entered for.',
        });
      }
      await writeStored(name, { host, value });
      context.emit('secrets.changed', {});
      return { host };
    },

    'secrets.remove': async ({ name }) => {
      if (await removeStored(name)) return context.emit('secrets.changed', {});
      throw new ProblemError({ code: 'not-found', message: `The keychain has no secret ${name}.` });
    },
  };
}
