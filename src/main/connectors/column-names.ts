import { HIDDEN_PREFIX } from '../../shared/config/names.ts';

/** Gives a function that makes one column name of each outside name. Case does not tell them apart: `id`, `ID_2`. */
export function columnNamer(): (given: string) => string {
  // A column named `rowid` would hide DuckDB's own, by which the engine tells rows apart.
  const taken = new Set(['rowid']);
  return (given) => {
    const clean = given.replaceAll('\0', '').toWellFormed() || `column_${taken.size}`;
    const stem = clean.toLowerCase().startsWith(HIDDEN_PREFIX) ? clean.slice(1) : clean;
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
