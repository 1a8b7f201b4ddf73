import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FAMILIES } from '../../src/main/engine/compile/spark/functions/catalog.ts';
import { WINDOW_FUNCTIONS } from '../../src/main/engine/compile/spark/functions/windows.ts';
import { parametersOf } from '../../src/main/engine/compile/spark/signature.ts';

const PAGE = '../../docs/functions.md';
const MARK = '<!-- The rest is made from the function tables: npx vitest run tests/spark/manual --update -->';

const describeParameter = (parameter: string) =>
  parameter
    .replace('condition', 'boolean')
    .replace(/(.*)\?/, '[$1]')
    .replace('*', '…');

function section(heading: string, table: Record<string, { signature: string }>): string {
  const items = Object.entries(table).flatMap(([names, { signature }]) => {
    const [name, ...others] = names.split(', ').filter((one) => /^\w+$/.test(one) && one !== 'case');
    const also = others.length > 0 ? `, also ${others.map((other) => `\`${other}\``).join(', ')}` : '';
    return name ? [`- \`${name}(${parametersOf(signature).map(describeParameter).join(', ')})\`${also}`] : [];
  });
  return `### ${heading}\n\n${items.sort().join('\n')}\n`;
}

test('the manual lists every function', async () => {
  const [introduction] = readFileSync(new URL(PAGE, import.meta.url), 'utf8').split(MARK);
  const sections = Object.entries({ ...FAMILIES, 'Over a window': WINDOW_FUNCTIONS }).map(
    ([heading, table]) => section(heading, table),
  );
  await expect(`${introduction}${MARK}\n\n${sections.join('\n')}`).toMatchFileSnapshot(PAGE);
});
