import { readdirSync } from 'node:fs';
import type { Template } from '../../../shared/api/pipelines.ts';
import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { readJson } from '../../engine/lake/json-file.ts';
import { packagePath } from '../../engine/lake/paths.ts';

export const DEFAULT_TEMPLATE = 'spending';

/** A template is laid out as a lake, with one or more pipelines, and has a `template.json` beside them. */
export const templateDir = (id: string) => packagePath('resources', 'templates', id);

export interface TemplateInfo extends Template {
  /** Its files are invented data, which goes when its pipelines are removed. */
  sample?: boolean;
  /** The template whose pipeline it copies, and adds its own files to. Both have one pipeline, named as they are. */
  extends?: string;
}

/** The default comes first. */
export function listTemplates(): TemplateInfo[] {
  return [...new Set([DEFAULT_TEMPLATE, ...readdirSync(templateDir('')).sort()])].flatMap((id) => {
    const info = readJson<Omit<TemplateInfo, 'id'>>(`${templateDir(id)}/template.json`);
    return info ? { id, ...info } : [];
  });
}

export function findTemplate(id: string): TemplateInfo {
  const templates = listTemplates();
  const template = templates.find((candidate) => candidate.id === id);
  if (template) return template;
  const hint = suggest(
    id,
    templates.map((candidate) => candidate.id),
  );
  throw new ProblemError({ code: 'not-found', message: `There is no template "${id}".`, hint });
}
