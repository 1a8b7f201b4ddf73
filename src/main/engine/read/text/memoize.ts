const MOST_ENTRIES = 20_000;

/** For pure functions of a cell's text: columns repeat their values, and files repeat their headers. */
export function memoize<T extends {} | null>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === MOST_ENTRIES) known.clear();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}
