// The lake browser's listing of 10,000 files. Run `npx node tests/bench/files.ts`.
import { join } from 'node:path';
import { Service } from '../../src/main/service/service.ts';
import { salesCsv, SHOP } from '../support/shop-lake.ts';
import { configure, reportTurns, scratch, timeOf, writeOld } from './support/measure.ts';

const FILES = 10_000;
const TURNS = 5;

const lake = scratch('lake');
configure(lake, SHOP, 'shop');
for (let number = 0; number < FILES; number++) {
  writeOld(join(lake, `till/${number}.csv`), salesCsv(`2026-05-01,item ${number},1.00`));
}

const service = new Service(lake);
try {
  await service.context.queue.run('shop', { trigger: 'manual' });
  await reportTurns(`Listing ${FILES} files`, TURNS, () => timeOf(() => service.call('files.list', {})));
} finally {
  await service.close();
}
