import { writeFile } from 'node:fs/promises';
import type { editorMethods } from '../../../shared/api/editor.ts';
import type { Handlers } from '../../../shared/api/method.ts';
import { rewrite } from '../../../shared/json/rewrite.ts';
import { connectionsHeld } from '../../connectors/consent.ts';
import type { ServiceContext } from '../context.ts';
import { bundleName, exportBundle, importBundle, inspectBundle } from './bundle.ts';
import { firstConfig } from './first-config.ts';
import { companionsOf, freeSlug, installPipeline, withName, withOwnTables } from './install.ts';
import { keepVersion, listVersions, readVersion } from './versions.ts';

/** The copy reads the same folders, and may connect no further than the original may. */
function duplicate(context: ServiceContext, original: string, name: string) {
  const { lake, configs } = context;
  const { text } = configs.read(original);
  configs.load(original, text);
  const slug = freeSlug(lake, name);
  return installPipeline(context, {
    slug,
    text: withName(withOwnTables(text, original, slug), name),
    companions: companionsOf(lake, original),
    isHeld: connectionsHeld(lake, original),
  });
}

export function editorHandlers(context: ServiceContext): Handlers<typeof editorMethods> {
  const { lake, engine, configs } = context;
  return {
    'preview.rows': (draft, signal) => engine.call('previewRows', { lake, ...draft }, { signal }),
    'preview.warm': (_, signal) => engine.call('warmPreviews', undefined, { signal }),
    'preview.columns': (draft, signal) => engine.call('previewColumns', { lake, ...draft }, { signal }),
    'preview.types': (draft, signal) => engine.call('formulaTypes', draft, { signal }),
    'preview.lookup': (trial, signal) => engine.call('tryLookup', { lake, ...trial }, { signal }),

    'config.versions': ({ slug }) => {
      keepVersion(lake, slug);
      return listVersions(lake, slug);
    },
    'config.version': ({ slug, id }) => readVersion(lake, slug, id),

    'pipelines.propose': ({ path }, signal) => engine.call('propose', { lake, path }, { signal }),
    'pipelines.createFromFile': async ({ path, name }, signal) => {
      const proposal = await engine.call('propose', { lake, path }, { signal });
      const slug = freeSlug(lake, name);
      return installPipeline(context, {
        slug,
        text: rewrite('{}\n', firstConfig(path, slug, name, proposal)),
      });
    },
    'pipelines.rename': ({ slug, name }) => void configs.edit(slug, [{ path: ['name'], value: name }]),
    'pipelines.duplicate': ({ slug, name }) => duplicate(context, slug, name),
    'pipelines.export': ({ slug }) => {
      const bundle = exportBundle(context, slug);
      return context.downloads.create(bundleName(slug), (path) => writeFile(path, bundle));
    },
    'pipelines.inspectBundle': ({ path }) => inspectBundle(context.lake, path),
    'pipelines.import': (request) => importBundle(context, request),
  };
}
