/** `base`, or else the first of `base_2`, `base_3`, … that is not taken in any letter case. */
export function freeName(base: string, taken: readonly (string | undefined)[], separator = '_'): string {
  const used = new Set(taken.map((name) => name?.toLowerCase()));
  let name = base;
  for (let count = 2; used.has(name.toLowerCase()); count++) name = `${base}${separator}${count}`;
  return name;
}
