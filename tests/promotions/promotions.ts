import { schemaOf } from '../support/configs.ts';

/** A pipeline of promotions over CSV sources, each given by its id and columns and read from `<id>/`. */
export const promoting = (sources: Record<string, string>, promotions: object[], more = {}) => ({
  version: 1,
  source_containers: Object.entries(sources).map(([id, columns]) => ({
    id,
    path_prefix: `${id}/`,
    schema: schemaOf(columns),
  })),
  promotions: promotions.map((promotion) => ({
    dataset_id: 't',
    conformed_table: 't',
    source_table: 'raw',
    ...promotion,
  })),
  ...more,
});

export const add = (column: string, expression: string) => ({ type: 'add_column', column, expression });
export const tuples = (rows: object[]) => rows.map(Object.values);
