import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { tryLock } from '../../src/main/engine/lake/lock.ts';
import { startSchedules } from '../../src/main/service/imports/schedules.ts';
import { Timetable } from '../../src/main/service/imports/timetable.ts';
import { Service } from '../../src/main/service/service.ts';
import { startTarn } from '../support/cli.ts';
import { feedLake } from './support/feed.ts';

const HOUR = 3_600_000;
const PATIENT = { timeout: 40_000 };

function open(lake: string) {
  const service = new Service(lake);
  onTestFinished(() => service.close());
  const { context } = service;
  return {
    service,
    lastFired: (time: number) => new Timetable(context.store).set('import:p/i', time),
    /** What is due is queued as the schedules start, so there is no need to wait and see. */
    async start() {
      startSchedules(context);
      await context.queue.idle();
      await sleep(0);
      await context.queue.idle();
    },
    nextRun: async () => (await service.call('imports.list', { slug: 'p' })).imports[0]!.nextRun,
  };
}

describe('a schedule', () => {
  it('fetches at once when new, and carries on from there after a restart', async () => {
    const lake = await feedLake({ schedule: { interval_minutes: 60 } });
    const first = open(lake.path);
    await first.start();
    const next = await first.nextRun();
    expect((Date.parse(next!) - Date.now()) / HOUR).toBeCloseTo(1, 1);
    await first.service.close();

    const second = open(lake.path);
    await second.start();
    expect([lake.site.seen.length, await second.nextRun()]).toEqual([1, next]);
  });

  it.each([{ interval_minutes: 60 }, { cron: '0 7 1 1 *' }])(
    'catches up once after downtime: %j',
    async (schedule) => {
      const lake = await feedLake({ schedule });
      const app = open(lake.path);
      app.lastFired(Date.now() - 3 * 365 * 24 * HOUR);
      await app.start();
      expect(await app.service.call('runs.list', {})).toMatchObject([
        { trigger: 'schedule', status: 'completed' },
      ]);
      expect(Date.parse((await app.nextRun())!)).toBeGreaterThan(Date.now());
    },
  );

  it('does nothing while it is turned off, and starts when it is turned on', async () => {
    const lake = await feedLake({ schedule: { interval_minutes: 1, enabled: false } });
    const app = open(lake.path);
    await app.start();
    expect([lake.site.seen, await app.nextRun()]).toEqual([[], null]);
    const turnedOn = lake.importOf({ schedule: { interval_minutes: 1 } });
    await app.service.call('imports.save', { slug: 'p', import: turnedOn, replaces: 'i' });
    await vi.waitFor(() => expect(lake.site.seen).toHaveLength(1), PATIENT);
  });

  it('is fired only by the process that holds the lock', async () => {
    const lake = await feedLake({ schedule: { interval_minutes: 60 } });
    const release = tryLock(lake.path, 'schedules')!;
    const app = open(lake.path);
    await app.start();
    expect(lake.site.seen).toEqual([]);
    release();
    app.service.context.emit('imports.changed', { slug: 'p' });
    await vi.waitFor(() => expect(lake.site.seen).toHaveLength(1), PATIENT);
  });

  it('never overlaps itself under tarn watch, and goes on after a failure', async () => {
    const lake = await feedLake({ schedule: { interval_minutes: 0.0005 } });
    let [active, most] = [0, 0];
    lake.site.answer = async ({ number }) => {
      most = Math.max(most, ++active);
      await sleep(100);
      active--;
      return number === 1 ? 'not JSON' : [{ id: number }];
    };
    const watch = startTarn(lake.path, ['watch', '--json']);
    const scheduled = () => watch.json().filter(({ trigger }) => trigger === 'schedule');
    await vi.waitUntil(() => scheduled().length >= 3, PATIENT);
    expect(
      scheduled()
        .slice(0, 3)
        .map(({ status }) => status),
    ).toEqual(['failed', 'completed', 'completed']);
    expect(most).toBe(1);
  });
});
