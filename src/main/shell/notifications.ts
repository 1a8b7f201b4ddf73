import { Notification } from 'electron';
import type { RunStatus } from '../../shared/run.ts';
import type { Service } from '../service/service.ts';
import type { MainWindow } from './main-window.ts';

const HEADLINES: Partial<Record<RunStatus, string>> = { attention: 'needs your attention', failed: 'failed' };

/** Tells of a run that went wrong while nobody was looking, once for as long as its problems stay the same. */
export function notifyOfProblems(service: Service, window: MainWindow): void {
  // Holding a notification also keeps its click listener from being collected.
  const told = new Map<string, { problems: string; notification?: Notification }>();

  service.events.on('run.changed', ({ id, pipeline, status, trigger, problems }) => {
    if (status === 'completed') told.delete(pipeline);
    const headline = HEADLINES[status];
    const said = JSON.stringify(problems);
    if (!headline || told.get(pipeline)?.problems === said) return;
    const isUnseen = trigger !== 'manual' && !window.current?.isFocused() && Notification.isSupported();
    // The text names no value from a file: notifications show on a locked screen.
    const notification = isUnseen
      ? new Notification({ title: `${pipeline} ${headline}`, body: 'Click to see what happened.' })
      : undefined;
    notification?.on('click', () => window.command(`show-run:${id}`)).show();
    told.set(pipeline, { problems: said, notification });
  });
}
