export function count<T>(items: Iterable<T>, test: (item: T) => unknown): number {
  let total = 0;
  for (const item of items) if (test(item)) total++;
  return total;
}

/** The first of the items with the highest score. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let top: { item: T; score: number } | undefined;
  for (const item of items) {
    const value = score(item);
    if (!top || value > top.score) top = { item, score: value };
  }
  return top?.item;
}

export function commonest<T>(items: Iterable<T>): T | undefined {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return best(counts, ([, times]) => times)?.[0];
}

/** The one value that all items share. */
export function sole<T>(items: Iterable<T>): T | undefined {
  const distinct = [...new Set(items)];
  return distinct.length === 1 ? distinct[0] : undefined;
}

/** Positive when the values mostly rise, negative when they mostly fall. */
export function trend(values: readonly string[]): number {
  let net = 0;
  for (let index = 1; index < values.length; index++) {
    if (values[index] !== values[index - 1]) net += values[index]! > values[index - 1]! ? 1 : -1;
  }
  return net;
}
