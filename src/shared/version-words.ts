import type { TableVersion } from './api/versions.ts';

const NAMES_SHOWN = 2;

function some(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

const signed = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });

/** What a version changed, for a row of a list. A cell with nothing to say is empty. */
export function describeVersion({ change, restored_from }: TableVersion) {
  const files = Object.entries(change?.files ?? {})
    .filter(([, paths]) => paths.length > 0)
    .map(([how, paths]) => `${how} ${some(paths.map((path) => path.split('/').at(-1)!))}`);
  return {
    rows: change ? signed.format(change.rows) : '',
    partitions: some(change?.partitions ?? []),
    cause: restored_from ? `restored version ${restored_from}` : files.join('; '),
  };
}
