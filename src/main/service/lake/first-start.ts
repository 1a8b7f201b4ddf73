import { createPipelines } from '../pipelines/create-pipeline.ts';
import { DEFAULT_TEMPLATE } from '../pipelines/templates.ts';
import { isLake, prepareLake } from './lake-folder.ts';

/** Where the app finds no lake, it makes one with an empty Spending pipeline and the sample. True if it did. */
export function prepareFirstStart(lake: string): boolean {
  const isNew = !isLake(lake);
  prepareLake(lake);
  if (isNew) for (const template of [DEFAULT_TEMPLATE, 'sample']) createPipelines(lake, template);
  return isNew;
}
