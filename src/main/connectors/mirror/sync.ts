import type { MirrorObject, MirrorReport, MirrorSettings } from '../../../shared/mirror.ts';
import { toProblem } from '../../../shared/problem.ts';
import { withLock } from '../../engine/lake/lock.ts';
import { listObjects, withBucket } from './bucket.ts';
import { publish } from './publish.ts';
import { pull } from './pull.ts';

const MOST_PROBLEMS = 50;
const SAMPLE_OBJECTS = 20;

/**
 * Pulls, lets `afterPull` bring the tables up to date, then publishes. Whatever goes wrong is a problem in the
 * report, so that a bucket that is out of reach stops nothing else.
 */
export async function synchronise(
  lake: string,
  settings: MirrorSettings,
  signal: AbortSignal,
  afterPull: (report: MirrorReport) => Promise<unknown>,
): Promise<MirrorReport> {
  const counts = { listed: 0, downloaded: 0, unchanged: 0, uploaded: 0, withdrawn: 0 };
  const report: MirrorReport = { at: new Date().toISOString(), ...counts, problems: [] };
  try {
    await withLock(lake, 'mirror', signal, () =>
      withBucket(settings, signal, async (bucket, secrets) => {
        try {
          await pull(lake, settings, bucket, report);
          await afterPull(report);
          await publish(lake, settings, bucket, report);
        } finally {
          report.problems = report.problems
            .slice(0, MOST_PROBLEMS)
            .map((problem) => ({ ...problem, message: secrets.redact(problem.message) }));
        }
      }),
    );
  } catch (error) {
    signal.throwIfAborted();
    report.problems.unshift(toProblem(error));
  }
  return report;
}

/** The first objects that the mirror would pull. */
export function firstObjects(
  settings: MirrorSettings,
  signal: AbortSignal,
  given: Record<string, string>,
): Promise<MirrorObject[]> {
  return withBucket(
    settings,
    signal,
    async (bucket) => {
      const { value: page } = await listObjects(bucket, settings.prefix).next();
      return (page ?? []).slice(0, SAMPLE_OBJECTS).map(({ key, bytes }) => ({ key, bytes }));
    },
    given,
  );
}
