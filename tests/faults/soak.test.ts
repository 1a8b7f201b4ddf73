import { expect, test } from 'vitest';
import { soak } from '../bench/support/soak.ts';
import { makeLake } from '../support/lake.ts';

test('a series of drops loses no row, and leaves nothing behind but ten versions', async () => {
  const lake = makeLake();
  expect(await soak(lake.path, 15, 20)).toHaveLength(20);
  const folders = (folder: string) =>
    new Set(Object.keys(lake.stamps(folder)).map((name) => name.split('/')[0]));
  expect([...folders('.tarn/staging'), ...folders('.tarn/work')]).toEqual([]);
  // Nine earlier versions, and the manifest of the one before them.
  expect(folders('.tarn/versions/p/u').size).toBe(10);
  expect(folders('.tarn/origins/p/u').size).toBe(2);
});
