import type { Node } from 'jsonc-parser';

/** An item or a property as it is to be written, and the old one that it continues, if any. */
export interface Part {
  text: string;
  origin?: Node;
}

/** A gap with spaces in place of its comments. */
const blanked = (gap: string) =>
  gap.replace(/\/\*[^]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));

const endOf = ({ offset, length }: Node) => offset + length;

/** The text between two parts, without its comma, split into the comments that belong to each of them. */
function splitGap(gap: string): { after: string; before: string } {
  const comma = blanked(gap).indexOf(',');
  const bare = comma < 0 ? gap : gap.slice(0, comma) + gap.slice(comma + 1);
  const lineEnd = Math.max(0, blanked(bare).search(/\r?\n/));
  return { after: bare.slice(0, lineEnd), before: bare.slice(lineEnd) };
}

/** Puts parts between a container's own brackets, spaced as before. A part's comments go where it goes. */
export function refill(text: string, container: Node, parts: Part[]): string {
  const children = container.children!;
  const starts = [...children.map(({ offset }) => offset), endOf(container) - 1];
  const gaps = [container.offset + 1, ...children.map(endOf)].map((end, index) =>
    text.slice(end, starts[index]),
  );
  const places = new Map(children.map((child, index) => [child, index]));
  const spacing = (gap: string) => /(\r?\n)?[ \t]*$/.exec(gap)![0];
  const usual = children.length > 1 || gaps[0]!.includes('\n') ? spacing(gaps.at(-2)!) : ' ';

  /** `left` and `right` are old places; -1 is the opening bracket and `children.length` the closing one. */
  function between(
    left: number | undefined,
    right: number | undefined,
    comma: string,
    plain: string,
  ): string {
    if (left !== undefined && right === left + 1) return gaps[right]!;
    const after = left === undefined ? '' : splitGap(gaps[left + 1]!).after;
    const own = right === undefined ? '' : splitGap(gaps[right]!).before;
    const before = own.trim() ? own : plain;
    // What follows a line comment has to start a line.
    return comma + after + (after && !/^\r?\n/.test(before) ? '\n' : '') + before;
  }

  const order = parts.map(({ origin }) => origin && places.get(origin));
  const body = parts.map(({ text: part }, index) =>
    index === 0
      ? between(-1, order[0], '', spacing(gaps[0]!)) + part
      : between(order[index - 1], order[index], ',', usual) + part,
  );
  const closing = between(order.at(-1), children.length, '', spacing(gaps.at(-1)!));
  return text.charAt(container.offset) + body.join('') + closing + text.charAt(endOf(container) - 1);
}
