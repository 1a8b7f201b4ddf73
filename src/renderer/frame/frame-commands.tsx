import { ArrowLeft, ArrowRight, CornerDownRight, Settings, Table2, Workflow } from 'lucide-react';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { useLake } from '../api/lake-store.ts';
import { type Command, currentCommands, useCommands } from '../commands/commands.ts';
import { Palette } from '../commands/palette.tsx';
import type { SidebarLink } from '../features/feature.ts';
import { navigate, useRoute } from '../navigation/navigate.ts';
import { type Route, slugOf } from '../navigation/routes.ts';
import { openDialog } from '../ui/dialog.tsx';
import { actionsOf, COMMANDS, homeRoute, LINKS, tabRoute, tabsOf } from './registry.ts';

export const SETTINGS_LINK: SidebarLink = {
  route: { screen: 'settings' },
  label: 'Settings',
  icon: Settings,
  shortcut: 'Mod+,',
};

export const OPEN_PALETTE: Command = {
  id: 'palette.open',
  title: 'Search',
  shortcut: 'Mod+K',
  run() {
    const commands = currentCommands().filter(({ id }) => id !== OPEN_PALETTE.id);
    openDialog((close) => <Palette commands={commands} onClose={close} />);
  },
};

const HISTORY: Command[] = [
  { id: 'go.back', title: 'Back', icon: ArrowLeft, shortcut: 'Mod+[', run: () => history.back() },
  { id: 'go.forward', title: 'Forward', icon: ArrowRight, shortcut: 'Mod+]', run: () => history.forward() },
];

const goTo = (route: Route) => () => navigate(route);

const inGroup = (group: string, commands: readonly Command[]) =>
  commands.map((command) => ({ group, ...command }));

function linkCommand({ route, label, icon, shortcut }: SidebarLink): Command {
  return { id: `go.${route.screen}`, title: label, icon, shortcut, run: goTo(route) };
}

function tabCommands(pipeline: PipelineSummary): Command[] {
  return tabsOf(pipeline).map(({ screen, label }, index) => ({
    id: `tab.${screen}`,
    title: label,
    icon: CornerDownRight,
    shortcut: `G ${index + 1}`,
    run: goTo(tabRoute(screen, pipeline.slug)),
  }));
}

function tableCommands({ slug, name, tables }: PipelineSummary): Command[] {
  return tables.map((table) => ({
    id: `table.${slug}.${table.id}`,
    title: table.name,
    detail: name,
    icon: Table2,
    run: goTo({ screen: 'table', slug, table: table.id }),
  }));
}

function pipelineCommand(pipeline: PipelineSummary): Command {
  return {
    id: `open.${pipeline.slug}`,
    title: pipeline.name,
    icon: Workflow,
    run: goTo(homeRoute(pipeline)),
  };
}

/** Offers everything that the frame and the features can do, and every place in the lake. */
export function useFrameCommands(): void {
  const pipelines = useLake((lake) => lake.pipelines);
  const slug = useRoute(slugOf);
  const current = pipelines.find((pipeline) => pipeline.slug === slug);

  useCommands([
    ...inGroup('Tables', pipelines.flatMap(tableCommands)),
    ...inGroup('Pipelines', pipelines.map(pipelineCommand)),
    ...(current ? inGroup(`In ${current.name}`, [...actionsOf(current), ...tabCommands(current)]) : []),
    ...inGroup('Go to', [...[...LINKS, SETTINGS_LINK].map(linkCommand), ...HISTORY]),
    ...inGroup('Commands', [OPEN_PALETTE, ...COMMANDS]),
  ]);
}
