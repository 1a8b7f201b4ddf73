import { HIDDEN_PREFIX } from '../../shared/config/names.ts';

/** Gives a function that makes one column name of each outside name. Case does not tell them apart: `id`, `ID_2`. */
export function columnNamer(): (given: string) => string {
  const taken = new Set<string>();
  return (given) => {
    const clean = given.replaceAll('\0', '').toWellFormed() || `column_${taken.size + 1}`;
    const stem = clean.toLowerCase().startsWith(HIDDEN_PREFIX) ? clean.slice(1) : clean;
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}
