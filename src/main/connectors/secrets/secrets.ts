import { hostOf } from '../../../shared/config/hosts.ts';
import { SECRET_REFERENCE, secretReference, secretsUsed } from '../../../shared/config/secrets.ts';
import { ProblemError, toProblem } from '../../../shared/problem.ts';
import { canonicalName, ENVIRONMENT_PREFIX, readStored } from './keychain.ts';

/** A shorter secret turns up by chance inside other values, where hiding it would falsify the data. */
const SHORTEST_ANYWHERE = 8;
/** What cannot be told from data even where it stands alone: a small number, or a few letters. */
const COMMONPLACE = /^([\d.,-]*|.{1,3})$/;

/** The pattern by which a secret's spelling is known in fetched data, if there is one. */
function patternInData(form: string): string | undefined {
  if (form.length >= SHORTEST_ANYWHERE) return RegExp.escape(form);
  if (COMMONPLACE.test(form)) return undefined;
  return String.raw`(?<=^|[^A-Za-z\d]|%[\dA-F]{2})${RegExp.escape(form)}(?![A-Za-z\d])`;
}

export const escapeJson = (text: string) => JSON.stringify(text).slice(1, -1);

export const fromEnvironment = (name: string) =>
  process.env[ENVIRONMENT_PREFIX + name] ||
  process.env[ENVIRONMENT_PREFIX + canonicalName(name)] ||
  undefined;

/** A secret that was entered for a host without a port serves all of that host's ports. */
const serves = (tiedTo: string, host: string) => tiedTo === host || tiedTo === host.replace(/:\d+$/, '');

async function readSecret(name: string): Promise<{ value: string; host?: string }> {
  const value = fromEnvironment(name);
  if (value) return { value };
  const variable = ENVIRONMENT_PREFIX + name;
  const missing = (message: string, hint: string) =>
    new ProblemError({ code: 'secret-missing', message, hint });
  const stored = await readStored(name).catch(() => {
    throw missing(
      `The secret ${name} is not set, and this machine has no system keychain that Tarn can open.`,
      `Give it in the environment variable ${variable}.`,
    );
  });
  if (stored) return stored;
  throw missing(
    `The secret ${name} is not set.`,
    `Add it in Settings, run "tarn secret set ${name}", or give it in ${variable}.`,
  );
}

/** The secrets of one connection: it fills them in on the way out, and hides them in all that comes back. */
export class Secrets {
  readonly #values: Map<string, string>;
  /** Each way in which a secret may be spelled, longest first, with its name. */
  #spellings: [spelling: string, name: string][] = [];

  private constructor(values: Map<string, string>) {
    this.#values = values;
    for (const [name, value] of values) {
      this.alsoHide(name, value);
      const password = URL.parse(value)?.password;
      if (password) this.alsoHide(name, password);
    }
  }

  /**
   * Reads the secrets that `config` refers to, for a connection to `address`. One that is tied to another host is
   * refused. `given` holds values that a person has typed and not yet stored.
   */
  static async open(config: unknown, address: string, given: Record<string, string> = {}): Promise<Secrets> {
    const read = new Map<string, { value: string; host?: string }>();
    for (const name of secretsUsed(config)) {
      read.set(name, Object.hasOwn(given, name) ? { value: given[name]! } : await readSecret(name));
    }
    const secrets = new Secrets(new Map([...read].map(([name, { value }]) => [name, value])));
    const host = hostOf(secrets.fillAddress(address)) ?? 'another address';
    for (const [name, { host: tiedTo }] of read) {
      if (tiedTo === undefined || serves(tiedTo, host)) continue;
      throw new ProblemError({
        code: 'secret-host',
        message: `The secret ${name} was entered for ${tiedTo}, so it is not sent to ${secrets.redact(host)}.`,
        hint: 'If the new host is right, enter the secret again for it.',
      });
    }
    return secrets;
  }

  alsoHide(name: string, value: string): void {
    const asParameter = new URLSearchParams({ v: value }).toString().slice(2);
    const forms = [value, value.toLowerCase(), encodeURIComponent(value), asParameter, escapeJson(value)];
    this.#spellings = [...new Map([...this.#spellings, ...forms.map((form) => [form, name] as const)])].sort(
      ([a], [b]) => b.length - a.length,
    );
  }

  fill(text: string, escape: (value: string, at: number) => string = (value) => value): string {
    return text.replaceAll(SECRET_REFERENCE, (_, name: string, at: number) =>
      escape(this.#values.get(name)!, at),
    );
  }

  /** A secret at the start is the address itself; anywhere else it is one part of it. */
  fillAddress(address: string): string {
    return this.fill(address, (value, at) => (at === 0 ? value : encodeURIComponent(value)));
  }

  /** Puts each secret's reference in its place. */
  redact(text: string, patternOf: typeof patternInData = (form) => RegExp.escape(form)): string {
    const occurs = ([form]: [string, string]) => text.includes(form);
    if (!this.#spellings.some(occurs)) return text;
    const found = this.#spellings.filter(occurs);
    const names = new Map(found);
    const patterns = found.flatMap(([form]) => patternOf(form) ?? []);
    if (patterns.length === 0) return text;
    return text.replaceAll(new RegExp(patterns.join('|'), 'g'), (form) => secretReference(names.get(form)!));
  }

  /** For what a server sent, which may echo a secret. */
  readonly redactData = (text: string) => this.redact(text, patternInData);

  /** Runs `work`, and lets no secret out in its error. The cause is dropped, since it may hold one. */
  async guard<T>(code: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      signal.throwIfAborted();
      const problem = toProblem(error);
      throw new ProblemError({
        ...problem,
        code: error instanceof ProblemError ? problem.code : code,
        message: this.redact(problem.message),
        ...(problem.hint && { hint: this.redact(problem.hint) }),
      });
    }
  }
}
