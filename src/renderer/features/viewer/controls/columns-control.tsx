import { Columns3, Pin, PinOff } from 'lucide-react';
import type { ResultColumn } from '../../../../shared/result.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Popover } from '../../../ui/popover.tsx';
import { Checkbox } from '../../../ui/toggle.tsx';
import { NO_LAYOUT } from '../grid/columns.ts';
import { useView, useViewActions } from '../view-store.ts';
import styles from './controls.module.css';

export function ColumnsControl({ columns }: { columns: readonly ResultColumn[] }) {
  const { hidden, pinned } = useView((state) => state.layout);
  const { toggleColumn, setLayout } = useViewActions();
  const hiddenCount = columns.filter(({ name }) => hidden.includes(name)).length;
  const trigger = (
    <Button variant="ghost" icon={Columns3} isDisabled={columns.length === 0}>
      {hiddenCount > 0 ? `Columns (${hiddenCount} hidden)` : 'Columns'}
    </Button>
  );
  return (
    <Popover label="Columns" trigger={trigger}>
      <div className={styles.columns}>
        {columns.map(({ name, type }) => {
          const [isShown, isPinned] = [!hidden.includes(name), pinned.includes(name)];
          return (
            <div key={name} className={styles.column}>
              <Checkbox
                isSelected={isShown}
                isDisabled={isShown && hiddenCount === columns.length - 1}
                onChange={() => toggleColumn('hidden', name)}
              >
                {name}
              </Checkbox>
              <span className="muted truncate">{type.toLowerCase()}</span>
              <IconButton
                size="sm"
                variant={isPinned ? 'default' : 'ghost'}
                icon={isPinned ? PinOff : Pin}
                label={`${isPinned ? 'Unpin' : 'Pin'} ${name}`}
                onPress={() => toggleColumn('pinned', name)}
              />
            </div>
          );
        })}
      </div>
      <div className={styles.buttons}>
        <Button onPress={() => setLayout(NO_LAYOUT)}>Reset columns</Button>
      </div>
    </Popover>
  );
}
