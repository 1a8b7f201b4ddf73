import { readJsonc } from '../../../../shared/json/read.ts';
import { isObject, sameJson, valueAt } from '../../../../shared/json/value.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { rewrite } from '../../../../shared/json/rewrite.ts';

class Clash extends Error {}

const idOf = (item: unknown) => (isObject(item) ? (item.id ?? item.dataset_id) : undefined);

/** Only lists of nodes are merged item by item: in any other, an item's place is no sign of which it is. */
function holdSameNodes(base: unknown, ...others: unknown[]): base is unknown[] {
  if (!Array.isArray(base) || !base.every(idOf)) return false;
  return others.every((other) => Array.isArray(other) && sameJson(other.map(idOf), base.map(idOf)));
}

function mergeValues(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (sameJson(base, mine) || sameJson(mine, theirs)) return theirs;
  if (sameJson(base, theirs)) return mine;
  const mergeAt = (key: string | number) => {
    const [inBase, inMine, inTheirs] = [base, mine, theirs].map((each) => valueAt(each, jsonPointer(key)));
    return mergeValues(inBase, inMine, inTheirs);
  };
  if (holdSameNodes(base, mine, theirs)) return base.map((_, index) => mergeAt(index));
  if (!isObject(mine) || !isObject(theirs)) throw new Clash();
  return Object.fromEntries(Object.keys({ ...theirs, ...mine }).map((key) => [key, mergeAt(key)]));
}

/** Both sets of changes to `base` in one text; undefined when they touch the same place or one is not JSON. */
export function mergeTexts(base: string, mine: string, theirs: string): string | undefined {
  try {
    return rewrite(theirs, mergeValues(readJsonc(base), readJsonc(mine), readJsonc(theirs)));
  } catch (error) {
    if (error instanceof Clash || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
