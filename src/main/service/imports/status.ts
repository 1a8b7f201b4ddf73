import type { FetchEvent, ImportList, ImportStatus } from '../../../shared/api/imports.ts';
import { configHosts, describeOrigin } from '../../../shared/config/hosts.ts';
import type { Import } from '../../../shared/config/import.ts';
import { literalSecrets } from '../../../shared/config/secrets.ts';
import type { Run } from '../../../shared/run.ts';
import { connectionsHeld } from '../../connectors/consent.ts';
import { FetchLog } from '../../connectors/fetch-log.ts';
import type { ServiceContext } from '../context.ts';
import { requirePipeline } from '../pipelines/require-pipeline.ts';
import { liftLiterals, nameFrom } from '../secrets/move-literals.ts';
import { importSchedule } from './schedules.ts';
import { Timetable } from './timetable.ts';
import { importsOf } from './written-imports.ts';

const RUNS_SEARCHED = 500;
const EVENTS_SHOWN = 50;

/** Every run looks at every import, so only those that fetched or did something are its history. */
function historyOf(runs: readonly Run[], id: string): FetchEvent[] {
  return runs
    .flatMap(({ id: runId, started_at: at, trigger, nodes, problems }) =>
      nodes
        .filter((node) => node.kind === 'import' && node.id === id)
        .filter(({ outcome, timings }) => 'fetch' in timings || outcome === 'written' || outcome === 'failed')
        .map(({ outcome, reason, counts }) => ({
          runId,
          at,
          trigger,
          outcome,
          reason,
          counts,
          problem: problems.find(({ message }) => message === reason),
        })),
    )
    .slice(0, EVENTS_SHOWN);
}

export function listImports(context: ServiceContext, slug: string): ImportList {
  const { lake, store } = context;
  requirePipeline(lake, slug);
  const imports = importsOf(context, slug);
  const runs = imports.length > 0 ? store.runs.list({ slug, limit: RUNS_SEARCHED }) : [];
  const active = runs.find(({ status }) => status === 'queued' || status === 'running');
  const timetable = new Timetable(store);
  const describe = (one: Import): ImportStatus => {
    const scheduled = importSchedule(context, slug, one);
    return {
      id: one.id,
      name: one.name || one.id,
      type: one.connector.type,
      origin: describeOrigin(liftLiterals(one.connector, (label) => nameFrom(label)).connector),
      table: one.targetStore,
      schedule: one.schedule ?? null,
      nextRun: scheduled ? timetable.nextRun(scheduled) : null,
      history: historyOf(runs, one.id),
      activeRun: active?.id ?? null,
      kept: new FetchLog(lake, slug, one.id).length(),
      hasLiteralSecret: literalSecrets(one.connector).length > 0,
    };
  };
  return {
    imports: imports.map(describe),
    unacceptedHosts: connectionsHeld(lake, slug) ? configHosts({ imports }) : [],
  };
}
