import { Download, FilterX, HardDrive, ListFilter, PanelRight, Search } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useCommands } from '../../../commands/commands.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { openDialog } from '../../../ui/dialog.tsx';
import { SearchField } from '../../../ui/field.tsx';
import { Spacer, Toolbar } from '../../../ui/layout.tsx';
import { type Action, Menu } from '../../../ui/menu.tsx';
import { FilesDialog } from '../panels/files-dialog.tsx';
import type { Viewed } from '../use-viewed-rows.ts';
import { useView, useViewActions } from '../view-store.ts';
import { ColumnsControl } from './columns-control.tsx';
import styles from './controls.module.css';
import { exportActions } from './export-view.ts';
import { AddFilter, FilterChips } from './filters.tsx';
import { GroupingControl } from './grouping-control.tsx';

const TYPING_PAUSE_MS = 200;

function SearchBox() {
  const search = useView((state) => state.view.search);
  const { setView } = useViewActions();
  /** Undefined when all that was typed has been searched for. */
  const [typed, setTyped] = useState<string>();
  const box = useRef<HTMLDivElement>(null);
  const focus = () => box.current?.querySelector('input')?.select();
  useCommands([{ id: 'viewer.search', title: 'Search rows', icon: Search, shortcut: 'Mod+F', run: focus }]);

  function apply(text: string) {
    if (text !== search) setView({ search: text });
    setTyped(undefined);
  }
  const onPause = useEffectEvent(apply);
  useEffect(() => {
    if (typed === undefined) return undefined;
    const pause = setTimeout(() => onPause(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(pause);
  }, [typed]);

  return (
    <div ref={box} className={styles.search}>
      <SearchField label="Search text" value={typed ?? search} onChange={setTyped} onSubmit={apply} />
    </div>
  );
}

export function ViewToolbar({ viewed }: { viewed: Viewed | undefined }) {
  const layout = useView((state) => state.layout);
  const panel = useView((state) => state.panel);
  const { set, reset } = useViewActions();
  const sourceColumns = viewed?.page.sourceColumns ?? [];
  const exports = viewed ? exportActions(viewed, layout) : [];
  const details: Action = {
    id: 'viewer.details',
    title: panel ? 'Hide details' : 'Show details',
    icon: PanelRight,
    shortcut: 'Mod+I',
    run: () => set({ panel: panel ? undefined : 'row' }),
  };
  const inspect: Action | undefined =
    viewed && viewed.source.kind !== 'query'
      ? {
          id: 'viewer.files',
          title: 'Inspect files',
          icon: HardDrive,
          run: () => openDialog((close) => <FilesDialog source={viewed.source} onClose={close} />),
        }
      : undefined;
  useCommands(
    viewed
      ? [
          {
            id: 'viewer.filter',
            title: 'Add a filter',
            icon: ListFilter,
            shortcut: 'Mod+Shift+F',
            run: () => set({ editing: {} }),
          },
          { id: 'viewer.reset', title: 'Clear filters, sort and groups', icon: FilterX, run: reset },
          details,
          ...(inspect ? [inspect] : []),
          ...exports,
        ]
      : [],
  );

  return (
    <>
      <Toolbar label="View">
        <SearchBox />
        <AddFilter columns={sourceColumns} />
        <GroupingControl columns={sourceColumns} />
        <ColumnsControl columns={viewed?.feed.columns ?? []} />
        <Spacer />
        <Menu actions={exports}>
          <Button variant="ghost" icon={Download} isDisabled={!viewed}>
            <span className={styles.wideOnly}>Export</span>
          </Button>
        </Menu>
        {inspect && <IconButton icon={HardDrive} label={inspect.title} onPress={inspect.run} />}
        <IconButton
          icon={PanelRight}
          variant={panel ? 'default' : 'ghost'}
          label={details.title}
          shortcut={details.shortcut}
          onPress={details.run}
        />
      </Toolbar>
      <FilterChips columns={sourceColumns} />
    </>
  );
}
