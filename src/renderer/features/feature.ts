import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createElement, useEffect, useState } from 'react';
import { create } from 'zustand';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import type { Command } from '../commands/commands.ts';
import type { Route, Routes, ScreenName } from '../navigation/routes.ts';
import type { Action } from '../ui/menu.tsx';

export interface PipelineTab {
  /** A screen whose route needs only `slug`. The frame draws the pipeline's header and tabs above it. */
  screen: ScreenName;
  label: string;
  /** Left out, every pipeline has the tab. */
  shows?: (pipeline: PipelineSummary) => boolean;
}

export interface SidebarLink {
  route: Route;
  label: string;
  icon: LucideIcon;
  shortcut?: string;
}

/** What a feature adds to the frame. It is in the first chunk, so whatever is heavy comes through `lazyNamed`. */
export interface Feature {
  /** A screen's props are its route's parameters. It fills a flex column. */
  screens?: { [Name in ScreenName]?: ComponentType<Routes[Name]> };
  tabs?: PipelineTab[];
  links?: SidebarLink[];
  /** Cards of the settings screen. */
  settings?: ComponentType[];
  /** Offered on every screen. */
  commands?: Command[];
  /** Items of a pipeline's menu, which the palette offers too while that pipeline shows. */
  pipelineActions?: (pipeline: PipelineSummary) => Action[];
}

const loaders = new Map<unknown, () => Promise<unknown>>();

/**
 * A named export as a lazy component: `lazyNamed(() => import('./runs-screen.tsx'), 'RunsScreen')`.
 * React's own `lazy` suspends, and whatever has suspended is held back for 300 ms however soon it is ready.
 */
export function lazyNamed<Name extends string, Module extends Record<Name, ComponentType<never>>>(
  importModule: () => Promise<Module>,
  name: Name,
): Module[Name] {
  const useLoaded = create<{ Component?: ComponentType }>(() => ({}));
  const load = async () => useLoaded.setState({ Component: (await importModule())[name] as ComponentType });

  function Lazy(props: object) {
    const { Component } = useLoaded();
    const [failure, setFailure] = useState<unknown>();
    useEffect(() => void load().catch(setFailure), []);
    if (failure) throw failure;
    return Component && createElement(Component, props);
  }

  loaders.set(Lazy, load);
  return Lazy as unknown as Module[Name];
}

/** Fetches a lazy component's code before it is wanted. A failure is left for when it is. */
export const preload = (component: unknown) =>
  void loaders
    .get(component)?.()
    .catch(() => undefined);
