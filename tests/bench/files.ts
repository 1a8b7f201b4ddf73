// The lake browser's listing of 10,000 files. Run `npx node tests/bench/files.ts`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Service } from '../../src/main/service/service.ts';
import { makeFolder, removeFolder } from '../support/folder.ts';
import { salesCsv, SHOP } from '../support/shop-lake.ts';

const FILES = 10_000;
const TURNS = 5;

const lake = makeFolder();
for (const folder of ['till', 'pipelines/shop']) mkdirSync(join(lake, folder), { recursive: true });
writeFileSync(join(lake, 'pipelines/shop/pipeline.json'), JSON.stringify(SHOP));
for (let number = 0; number < FILES; number++) {
  writeFileSync(join(lake, `till/${number}.csv`), salesCsv(`2026-05-01,item ${number},1.00`));
}

const service = new Service(lake);
try {
  await service.context.queue.run('shop', { trigger: 'manual' });
  for (let turn = 0; turn < TURNS; turn++) {
    const start = performance.now();
    const files = await service.call('files.list', {});
    console.log(`${files.length} files in ${Math.round(performance.now() - start)} ms`);
  }
} finally {
  await service.close();
  removeFolder(lake);
}
