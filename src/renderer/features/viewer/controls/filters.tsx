import { ListFilter, X } from 'lucide-react';
import { Button as AriaButton } from 'react-aria-components';
import type { ResultColumn } from '../../../../shared/result.ts';
import { Button } from '../../../ui/button.tsx';
import { Toolbar } from '../../../ui/layout.tsx';
import { Popover } from '../../../ui/popover.tsx';
import { useView, useViewActions } from '../view-store.ts';
import styles from './controls.module.css';
import { FilterForm } from './filter-form.tsx';
import { describeFilter } from './filter-words.ts';

interface Columns {
  columns: readonly ResultColumn[];
}

export function AddFilter({ columns }: Columns) {
  const editing = useView((state) => state.editing);
  const focused = useView((state) => state.focus?.column?.name);
  const { set, addFilter } = useViewActions();
  return (
    <Popover
      label="New filter"
      isOpen={editing !== undefined && editing.index === undefined}
      onOpenChange={(isOpen) => set({ editing: isOpen ? {} : undefined })}
      trigger={
        <Button variant="ghost" icon={ListFilter} isDisabled={columns.length === 0}>
          Filter
        </Button>
      }
    >
      <FilterForm
        columns={columns}
        column={editing?.column ?? focused}
        onApply={(filter) => {
          addFilter(filter);
          set({ editing: undefined });
        }}
      />
    </Popover>
  );
}

/** The filters in force, each of which opens to be changed. */
export function FilterChips({ columns }: Columns) {
  const filters = useView((state) => state.view.filters);
  const editing = useView((state) => state.editing);
  const { set, setView } = useViewActions();
  if (filters.length === 0) return null;
  return (
    <Toolbar label="Filters">
      {filters.map((filter, index) => {
        const words = describeFilter(
          filter,
          columns.find(({ name }) => name === filter.column),
        );
        return (
          <span key={index} className={styles.chip}>
            <Popover
              label="Change filter"
              isOpen={editing?.index === index}
              onOpenChange={(isOpen) => set({ editing: isOpen ? { index } : undefined })}
              trigger={
                <AriaButton className="truncate">
                  <strong>{filter.column}</strong> {words}
                </AriaButton>
              }
            >
              <FilterForm
                columns={columns}
                column={filter.column}
                filter={filter}
                onApply={(changed) => {
                  setView({ filters: filters.with(index, changed) });
                  set({ editing: undefined });
                }}
              />
            </Popover>
            <AriaButton
              aria-label={`Remove filter: ${filter.column} ${words}`}
              onPress={() => setView({ filters: filters.toSpliced(index, 1) })}
            >
              <X />
            </AriaButton>
          </span>
        );
      })}
      <Button size="sm" variant="ghost" onPress={() => setView({ filters: [] })}>
        Clear
      </Button>
    </Toolbar>
  );
}
