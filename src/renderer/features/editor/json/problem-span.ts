import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { pointerSegments } from '../../../../shared/json/value.ts';
import type { Span } from '../formula/tokens.ts';

function childNode(parent: Node, key: string): Node | undefined {
  if (parent.type === 'array') return parent.children?.[Number(key)];
  return parent.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

/** A list or an object is marked at its key or its opening bracket, so that its lines stay readable. */
function spanOf(node: Node): Span {
  const from = node.parent?.type === 'property' ? node.parent.offset : node.offset;
  return { from, to: node.offset + (node.children ? 1 : node.length) };
}

/** Finds places in a JSON text. A pointer to something missing gives the nearest thing that is there. */
export function locator(text: string): (path?: string) => Span {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [slip] = errors;
  return (path) => {
    if (slip && !path) return { from: slip.offset, to: slip.offset + slip.length };
    if (!root) return { from: 0, to: 0 };
    let node = root;
    for (const key of pointerSegments(path ?? '')) {
      const child = childNode(node, key);
      if (!child) break;
      node = child;
    }
    return spanOf(node);
  };
}
