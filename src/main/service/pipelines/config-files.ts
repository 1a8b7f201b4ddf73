import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { ConfigFile } from '../../../shared/api/pipelines.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { editJson, type JsonEdit } from '../../../shared/json/edit.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { configPath } from '../../engine/lake/paths.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { keepVersion } from '../editor/versions.ts';
import { requirePipeline } from './require-pipeline.ts';

const revisionOf = (text: string) => hash('sha256', text);

/** Every reading and writing of a `pipeline.json` by the app and the CLI. */
export class ConfigFiles {
  readonly #context: ServiceContext;

  constructor(context: ServiceContext) {
    this.#context = context;
  }

  read(slug: string): ConfigFile {
    return this.#describe(slug, this.#text(slug));
  }

  /** Throws the first problem of a config that is invalid. */
  load(slug: string, text?: string): PipelineConfig {
    requirePipeline(this.#context.lake, slug);
    const { config, problems } = loadPipeline(this.#context.lake, slug, text);
    if (config) return config;
    throw new ProblemError(problems[0] ?? { code: 'config', message: `The config of ${slug} is invalid.` });
  }

  /** Takes an invalid text too: a person's work in progress is theirs to keep. */
  save(slug: string, text: string, revision: string): ConfigFile {
    if (revisionOf(this.#text(slug)) !== revision) {
      throw new ProblemError({
        code: 'conflict',
        message: 'pipeline.json was changed elsewhere since you opened it.',
        hint: 'Load the new text, and make your change again.',
      });
    }
    return this.#write(slug, text);
  }

  /** Changes values and keeps the rest of the text. Nothing is written unless the result is valid. */
  edit(slug: string, edits: readonly JsonEdit[]): ConfigFile {
    const before = this.#text(slug);
    try {
      readJsonc(before);
    } catch {
      // Validation says where the text stops being JSON.
      this.load(slug, before);
    }
    const text = editJson(before, edits);
    this.load(slug, text);
    return this.#write(slug, text);
  }

  #text(slug: string): string {
    requirePipeline(this.#context.lake, slug);
    return new TextDecoder().decode(readFileSync(configPath(this.#context.lake, slug)));
  }

  #describe(slug: string, text: string): ConfigFile {
    return {
      text,
      revision: revisionOf(text),
      problems: loadPipeline(this.#context.lake, slug, text).problems,
    };
  }

  #write(slug: string, text: string): ConfigFile {
    keepVersion(this.#context.lake, slug);
    writeFileAtomic.sync(configPath(this.#context.lake, slug), text);
    keepVersion(this.#context.lake, slug);
    this.#context.emit('pipeline.changed', { slug });
    return this.#describe(slug, text);
  }
}
