import { isJsonNull, type Json, readJson, writeJson } from './json-values.ts';

type Step = { key: string } | { index: number } | 'every';
/** How matches are written: bare text, JSON, or JSON with arrays spread into their parent. */
type Style = 'raw' | 'quoted' | 'flat';

function parsePath(path: string): Step[] | undefined {
  const steps = [...path.slice(1).matchAll(/\[(\d+|\*)\]|\['([^'?]+)'\]|\.([^.[]+)/gy)];
  if (path !== `$${steps.map(([all]) => all).join('')}` || steps.some((step) => (step[2] ?? step[3]) === '*'))
    return undefined;
  return steps.map(([, index, quoted, key]) =>
    index === '*' ? 'every' : index ? { index: Number(index) } : { key: quoted ?? key! },
  );
}

function follow(value: Json, [step, ...rest]: Step[], style: Style): string[] {
  if (!step) {
    if (value.kind === 'array' && style === 'flat')
      return value.items.flatMap((item) => follow(item, [], style));
    return [value.kind === 'string' && style === 'raw' ? value.text : writeJson(value)];
  }
  if (step !== 'every' && 'key' in step) {
    const named =
      value.kind === 'object'
        ? value.entries.filter(([key, item]) => key === step.key && !isJsonNull(item))
        : [];
    return named.map(([, item]) => follow(item, rest, style)).find((found) => found.length > 0) ?? [];
  }
  if (value.kind !== 'array') return [];
  if (step !== 'every') {
    const item = value.items[step.index];
    return item ? follow(item, rest, rest[0] === 'every' ? 'quoted' : style) : [];
  }
  const twice = rest[0] === 'every';
  const found = value.items.flatMap((item) =>
    follow(item, rest.slice(Number(twice)), twice || style === 'flat' ? 'flat' : 'quoted'),
  );
  return found.length > (twice || style === 'quoted' ? 0 : 1) ? [`[${found.join(',')}]`] : found;
}

export function jsonAtPath(text: string, path: string): string | undefined {
  const [value, steps] = [readJson(text), parsePath(path)];
  return value && steps && follow(value, steps, 'raw')[0];
}

export function jsonArrayLength(text: string): string | undefined {
  const value = readJson(text);
  return value?.kind === 'array' ? String(value.items.length) : undefined;
}

export function jsonKeys(text: string): string | undefined {
  const value = readJson(text);
  return value?.kind === 'object' ? JSON.stringify(value.entries.map(([key]) => key)) : undefined;
}
