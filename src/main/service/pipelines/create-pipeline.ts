import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { id as idSchema } from '../../../shared/config/names.ts';
import type { PipelineInput } from '../../../shared/config/pipeline.ts';
import { editJson } from '../../../shared/json/edit.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { configPath, lakePath, pipelineDir, resolveInside } from '../../engine/lake/paths.ts';
import { markSample } from './samples.ts';
import { findTemplate, templateDir, type TemplateInfo } from './templates.ts';

const LONGEST_SLUG = 60;

/** Underscores, so that `<slug>.<table>` needs no quotes in SQL. */
export function slugFor(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join('_').slice(0, LONGEST_SLUG);
  return idSchema.safeParse(slug).success ? slug : 'pipeline';
}

/** The slug that each of a template's pipelines gets: all are numbered alike until none is taken. */
function chooseSlugs(lake: string, template: string, base: string): Map<string, string> {
  const taken = new Set(listPipelines(lake).map((slug) => slug.toLowerCase()));
  const originals = listPipelines(templateDir(template));
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? `_${count}` : '';
    const rename = (slug: string) => (originals.length === 1 ? base : slug.replace(template, base)) + suffix;
    if (!originals.some((slug) => taken.has(rename(slug))))
      return new Map(originals.map((slug) => [slug, rename(slug)]));
  }
}

/** Points a config's folders, and its references to the template's other pipelines, at the new slugs. */
function renameWithin(text: string, own: string, slugs: Map<string, string>): string {
  return text
    .replace(/(?<="pipelines\/)[\w-]+(?=\/)/g, (slug) => slugs.get(slug) ?? slug)
    .replace(/(?<=")[\w-]+(?=\.[\w-]+")/g, (slug) => (slug === own ? slug : (slugs.get(slug) ?? slug)));
}

/** Copies all but the config, and never over a file that is there. Gives the hashes of what it wrote. */
function copyFiles(from: string, to: string): Record<string, string> {
  const hashes: Record<string, string> = {};
  for (const entry of readdirSync(from, { recursive: true, withFileTypes: true })) {
    const name = lakePath(from, join(entry.parentPath, entry.name));
    if (!entry.isFile() || name === 'pipeline.json' || existsSync(join(to, name))) continue;
    const bytes = readFileSync(join(from, name));
    mkdirSync(dirname(join(to, name)), { recursive: true });
    writeFileAtomic.sync(join(to, name), bytes, { fsync: false });
    hashes[name] = hash('sha256', bytes);
  }
  return hashes;
}

function install(lake: string, template: TemplateInfo, original: string, slug: string, text: string): void {
  mkdirSync(pipelineDir(lake, slug), { recursive: true });
  for (const source of (JSON.parse(text) as PipelineInput).source_containers ?? []) {
    mkdirSync(resolveInside(lake, source.path_prefix), { recursive: true });
  }
  const folders = [pipelineDir(templateDir(template.extends ?? template.id), original)];
  if (template.extends) folders.push(pipelineDir(templateDir(template.id), template.id));
  const hashes = Object.fromEntries(
    folders.flatMap((folder) => Object.entries(copyFiles(folder, pipelineDir(lake, slug)))),
  );
  if (template.sample) markSample(lake, slug, hashes);
  // The config comes last: with it the pipeline exists, and may be run at once.
  writeFileAtomic.sync(configPath(lake, slug), text);
}

/** Makes a template's pipelines, and gives their slugs. The first is the one that takes `name`. */
export function createPipelines(lake: string, templateId: string, name?: string): string[] {
  const template = findTemplate(templateId);
  const base = template.extends ?? template.id;
  const title = name ?? (template.extends && template.name);
  const slugs = chooseSlugs(lake, base, name === undefined ? template.id : slugFor(name));
  return [...slugs].map(([original, slug], index) => {
    const text = renameWithin(readFileSync(configPath(templateDir(base), original), 'utf8'), original, slugs);
    const named =
      index === 0 && title !== undefined ? editJson(text, [{ path: ['name'], value: title }]) : text;
    install(lake, template, original, slug, named);
    return slug;
  });
}
