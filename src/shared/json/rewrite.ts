import { getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { type Part, refill } from './refill.ts';
import { canonical, isObject, type JsonObject } from './value.ts';

const LINE_WIDTH = 100;

/** The text being rewritten, and its habits. */
interface Page {
  text: string;
  indent: string;
  lineBreak: string;
}

const textOf = ({ text }: Page, { offset, length }: Node) => text.slice(offset, offset + length);

function marginAt({ text }: Page, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))![0];
}

const entriesOf = (value: JsonObject) => Object.entries(value).filter(([, inner]) => inner !== undefined);

/** Writes a new value: on one line where it fits, else a line for each of its parts. */
function compose(page: Page, value: unknown, margin: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const inner = margin + page.indent;
  const [open, close, pad] = isObject(value) ? ['{', '}', ' '] : ['[', ']', ''];
  const parts = isObject(value)
    ? entriesOf(value).map(([key, each]) => `${JSON.stringify(key)}: ${compose(page, each, inner)}`)
    : (value as unknown[]).map((each) => compose(page, each, inner));
  if (parts.length === 0) return open + close;
  const line = open + pad + parts.join(', ') + pad + close;
  if (margin.length + line.length <= LINE_WIDTH && !line.includes('\n')) return line;
  const lines = parts.map((part) => page.lineBreak + inner + part);
  return open + lines.join(',') + page.lineBreak + margin + close;
}

function objectParts(page: Page, properties: Node[], value: JsonObject, margin: string): Part[] {
  const old = new Map(properties.map((property) => [property.children![0]!.value as string, property]));
  const entries = entriesOf(value);
  // JavaScript lists keys such as "2024" first, which must not move them in the text.
  if (entries.every(([key]) => old.has(key))) {
    entries.sort(([a], [b]) => old.get(a)!.offset - old.get(b)!.offset);
  }
  return entries.map(([key, inner]) => {
    const property = old.get(key);
    if (!property) return { text: `${JSON.stringify(key)}: ${compose(page, inner, margin)}` };
    const held = property.children![1]!;
    return {
      text: page.text.slice(property.offset, held.offset) + rewriteNode(page, held, inner),
      origin: property,
    };
  });
}

/** An item that is still there keeps its text wherever it has moved; the others are paired in order. */
function arrayParts(page: Page, items: Node[], value: unknown[], margin: string): Part[] {
  const byContent = Map.groupBy(items, (item) => canonical(getNodeValue(item)));
  const kept = value.map((item) => byContent.get(canonical(item))?.shift());
  const spare = [...byContent.values()].flat().sort((a, b) => a.offset - b.offset);
  return value.map((item, index) => {
    const same = kept[index];
    if (same) return { text: textOf(page, same), origin: same };
    const origin = spare.shift();
    return { text: origin ? rewriteNode(page, origin, item) : compose(page, item, margin), origin };
  });
}

function rewriteNode(page: Page, node: Node, value: unknown): string {
  const text = textOf(page, node);
  if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return text;
  const children = node.children ?? [];
  const margin = children[0] ? marginAt(page, children.at(-1)!.offset) : undefined;
  let parts: Part[] = [];
  if (margin !== undefined && node.type === 'object' && isObject(value)) {
    parts = objectParts(page, children, value, margin);
  } else if (margin !== undefined && node.type === 'array' && Array.isArray(value)) {
    parts = arrayParts(page, children, value, margin);
  }
  // A line that has grown too long is laid out afresh.
  const refilled = parts.length > 0 ? refill(page.text, node, parts) : '';
  const overgrown = !text.includes('\n') && text.length <= LINE_WIDTH && refilled.length > LINE_WIDTH;
  return refilled && !overgrown ? refilled : compose(page, value, marginAt(page, node.offset));
}

/**
 * Changes valid JSON text so that it holds `value`, leaving every part that has not changed as it was typed, comments too.
 * jsonc-parser's own `modify` will not do: it reformats the lines around an edit.
 */
export function rewrite(text: string, value: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  const page = {
    text,
    indent: /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ',
    lineBreak: text.includes('\r\n') ? '\r\n' : '\n',
  };
  return text.slice(0, root.offset) + rewriteNode(page, root, value) + text.slice(root.offset + root.length);
}
