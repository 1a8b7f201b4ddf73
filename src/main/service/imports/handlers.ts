import type { importMethods } from '../../../shared/api/imports.ts';
import type { Handlers } from '../../../shared/api/method.ts';
import { connectorFaults } from '../../../shared/config/connector-faults.ts';
import { importDraft } from '../../../shared/config/import.ts';
import { editJson } from '../../../shared/json/edit.ts';
import { isWithin, sameJson } from '../../../shared/json/value.ts';
import { jsonPointer, ProblemError } from '../../../shared/problem.ts';
import { acceptConnections } from '../../connectors/consent.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { liftLiterals, passingName } from '../secrets/move-literals.ts';
import { listImports } from './status.ts';
import { indexOfImport, withoutLiterals, writtenImports } from './written-imports.ts';

/** An import from a form, with the secrets that were typed into it set apart. */
function readDraft(written: unknown) {
  const { data, error } = importDraft.safeParse(written);
  if (!data) {
    const { message, path } = error.issues[0]!;
    throw new ProblemError({ code: 'config-shape', message, path: jsonPointer(...path) });
  }
  const { connector, values } = liftLiterals(data.connector, passingName);
  const [fault] = connectorFaults(connector);
  if (fault) {
    const path = jsonPointer('connector', 'config', ...fault.path);
    throw new ProblemError({ code: 'config-shape', message: fault.message, path });
  }
  return { draft: { ...data, connector }, given: values };
}

export function importHandlers(context: ServiceContext): Handlers<typeof importMethods> {
  const { lake, configs } = context;
  return {
    'imports.list': ({ slug }) => listImports(context, slug),

    'imports.save': async ({ slug, import: written, replaces }) => {
      const { text, revision } = configs.read(slug);
      const now = new Date().toISOString();
      const path = ['imports', replaces === undefined ? -1 : indexOfImport(text, replaces)];
      const value = { ...written, createdAt: written.createdAt ?? now, updatedAt: now };
      // Checked first, so that an import which is refused leaves nothing in the keychain.
      const here = jsonPointer('imports', replaces === undefined ? writtenImports(text).length : path[1]!);
      const { draft } = readDraft(written);
      const { problems } = loadPipeline(lake, slug, editJson(text, [{ path, value: draft }]));
      const problem = problems.find((found) => isWithin(found.path ?? '', here));
      if (problem) throw new ProblemError(problem);
      const clean = await withoutLiterals(slug, editJson(text, [{ path, value }]));
      configs.save(slug, clean.text, revision);
      return { moved: clean.moved };
    },

    'imports.remove': ({ slug, id }) => {
      configs.edit(slug, [
        { path: ['imports', indexOfImport(configs.read(slug).text, id)], value: undefined },
      ]);
    },

    'imports.test': ({ slug, import: written }, signal) =>
      context.engine.call('sampleImport', { lake, slug, ...readDraft(written) }, { signal }),

    'imports.fetch': ({ slug, id }) => {
      indexOfImport(configs.read(slug).text, id);
      return context.queue.enqueue(slug, { trigger: 'manual', fetch: [id] }).run;
    },

    'imports.accept': ({ slug, hosts }) => {
      if (!sameJson(hosts, listImports(context, slug).unacceptedHosts)) {
        throw new ProblemError({
          code: 'conflict',
          message: "The pipeline's hosts have changed. Look at them again.",
        });
      }
      acceptConnections(lake, slug);
      context.emit('imports.changed', { slug });
    },
  };
}
