import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import { DIGEST_LENGTH } from '../../lake/digest.ts';

/** A file's content as it once was. */
interface Content {
  path: string;
  hash: string;
  size: number;
}

/** The longest of some contents that a file starts with. It is read once, however many they are. */
async function longestStart(path: string, contents: Content[]): Promise<Content | undefined> {
  const length = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const hash = createHash('sha256');
  let start = 0;
  let longest: Content | undefined;
  for (const content of contents.filter(({ size }) => size < length).sort((a, b) => a.size - b.size)) {
    if (content.size > start)
      for await (const piece of createReadStream(path, { start, end: content.size - 1 }))
        hash.update(piece as Buffer);
    start = content.size;
    if (hash.copy().digest('hex').slice(0, DIGEST_LENGTH) === content.hash) longest = content;
  }
  return longest;
}

/**
 * A log grows and is then moved aside, so between two runs a file may change both name and content. Gives the former
 * path of each of the `fresh` files that starts with one of the `absent` contents.
 */
export async function formerPathsOfGrown(
  lake: string,
  fresh: readonly string[],
  absent: readonly Content[],
): Promise<Map<string, string>> {
  const open = new Map(absent.map((content) => [content.path, content]));
  const found = new Map<string, string>();
  const claim = async (path: string, contents: Content[]) => {
    const former = await longestStart(join(lake, path), contents);
    if (!former) return;
    found.set(path, former.path);
    open.delete(former.path);
  };
  // A file that grew where it was has the first claim.
  for (const path of fresh) if (open.has(path)) await claim(path, [open.get(path)!]);
  for (const path of fresh) if (open.size > 0 && !found.has(path)) await claim(path, [...open.values()]);
  return found;
}
