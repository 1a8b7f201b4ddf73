import type { ComponentType } from 'react';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { FEATURES } from '../features/index.ts';
import type { Route } from '../navigation/routes.ts';

export const SCREENS = Object.assign({}, ...FEATURES.map(({ screens }) => screens)) as Partial<
  Record<string, ComponentType<object>>
>;
export const TABS = FEATURES.flatMap(({ tabs }) => tabs ?? []);
export const LINKS = FEATURES.flatMap(({ links }) => links ?? []);
export const SETTINGS = FEATURES.flatMap(({ settings }) => settings ?? []);
export const COMMANDS = FEATURES.flatMap(({ commands }) => commands ?? []);

export const isTab = (route: Route) => TABS.some(({ screen }) => screen === route.screen);

export const tabsOf = (pipeline: PipelineSummary) => TABS.filter(({ shows }) => shows?.(pipeline) ?? true);

export const tabRoute = (screen: Route['screen'], slug: string) => ({ screen, slug }) as Route;

/** Where a pipeline opens. */
export const homeRoute = (pipeline: PipelineSummary) =>
  tabRoute(tabsOf(pipeline)[0]?.screen ?? 'pipeline', pipeline.slug);

/** What destroys comes last. */
export function actionsOf(pipeline: PipelineSummary) {
  return FEATURES.flatMap(({ pipelineActions }) => pipelineActions?.(pipeline) ?? []).toSorted(
    (a, b) => Number(a.danger ?? false) - Number(b.danger ?? false),
  );
}
