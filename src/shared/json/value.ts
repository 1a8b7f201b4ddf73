export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Text that is the same for equal values, whatever the order of their keys. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}

export const sameJson = (a: unknown, b: unknown) => a === b || canonical(a) === canonical(b);

export const pointerSegments = (pointer: string) =>
  pointer
    .split('/')
    .slice(1)
    .map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'));

export const isWithin = (pointer: string, outer: string) => `${pointer}/`.startsWith(`${outer}/`);

const childOf = (value: unknown, key: string) =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key)
    ? (value as JsonObject)[key]
    : undefined;

export const valueAt = (root: unknown, pointer: string) => pointerSegments(pointer).reduce(childOf, root);

/** A copy with one place changed; `undefined` takes the key or the item out. */
export function withValueAt<Root>(root: Root, pointer: string, value: unknown): Root {
  const replace = (outer: unknown, [key, ...rest]: string[]): unknown => {
    if (key === undefined) return value;
    const inner = replace(childOf(outer, key), rest);
    if (Array.isArray(outer)) return outer.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
    const entries = Object.entries({ ...(isObject(outer) ? outer : {}), [key]: inner });
    return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
  };
  return replace(root, pointerSegments(pointer)) as Root;
}
