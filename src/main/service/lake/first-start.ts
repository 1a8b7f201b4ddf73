import { createPipelines } from '../pipelines/create-pipeline.ts';
import { DEFAULT_TEMPLATE } from '../pipelines/templates.ts';
import { createLake, isLake } from './lake-folder.ts';

/** Where the app finds no lake, makes one with an empty Spending pipeline and the sample. True if it did. */
export function createFirstLake(lake: string): boolean {
  if (isLake(lake)) return false;
  createLake(lake);
  for (const template of [DEFAULT_TEMPLATE, 'sample']) createPipelines(lake, template);
  return true;
}
