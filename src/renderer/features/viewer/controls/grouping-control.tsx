import { Layers, X } from 'lucide-react';
import { useRef } from 'react';
import type { ResultColumn } from '../../../../shared/result.ts';
import { type Grouping, keyName, measureName } from '../../../../shared/view.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Popover } from '../../../ui/popover.tsx';
import { Select } from '../../../ui/select.tsx';
import { useView, useViewActions } from '../view-store.ts';
import styles from './controls.module.css';
import { firstMeasures, keyChoices, measureChoices } from './grouping-choices.ts';

interface PickListProps<Item> {
  label: string;
  choices: readonly Item[];
  chosen: readonly Item[];
  nameOf: (item: Item) => string;
  onChange: (chosen: Item[]) => void;
  least?: number;
  most?: number;
}

/** Its select always stays, so that the focus has somewhere to go when a choice is removed. */
function PickList<Item>({
  label,
  choices,
  chosen,
  nameOf,
  onChange,
  least = 0,
  most = Infinity,
}: PickListProps<Item>) {
  const section = useRef<HTMLElement>(null);
  const left = choices.filter((choice) => !chosen.map(nameOf).includes(nameOf(choice)));

  function remove(index: number) {
    section.current?.querySelector<HTMLElement>('[aria-haspopup=listbox]')?.focus();
    onChange(chosen.toSpliced(index, 1));
  }

  return (
    <section ref={section} className={styles.picks} aria-label={label}>
      <h3>{label}</h3>
      {chosen.map((item, index) => (
        <div key={nameOf(item)} className={styles.pick}>
          <span className="truncate">{nameOf(item)}</span>
          <IconButton
            size="sm"
            icon={X}
            label={`Remove ${nameOf(item)}`}
            isDisabled={chosen.length <= least}
            onPress={() => remove(index)}
          />
        </div>
      ))}
      <Select
        label={`Add to ${label}`}
        hideLabel
        placeholder={chosen.length < most ? 'Add…' : 'Change…'}
        options={left.map((choice) => ({ id: nameOf(choice), label: nameOf(choice) }))}
        value={null}
        onChange={(name) =>
          onChange([...chosen, ...left.filter((choice) => nameOf(choice) === name)].slice(-most))
        }
      />
    </section>
  );
}

export function GroupingControl({ columns }: { columns: readonly ResultColumn[] }) {
  const grouping = useView((state) => state.view.grouping);
  const { setGrouping } = useViewActions();
  const { by, pivot, measures } = grouping ?? { by: [], measures: firstMeasures(columns) };
  const names = [...by, ...(pivot ? [pivot] : [])].map(keyName);

  function change(part: Partial<Grouping>) {
    const next = { by, pivot, measures, ...part };
    setGrouping(next.by.length > 0 || next.pivot ? next : undefined);
  }

  const keys = {
    choices: keyChoices(columns).filter((key) => !names.includes(keyName(key))),
    nameOf: keyName,
  };
  const trigger = (
    <Button variant={grouping ? 'default' : 'ghost'} icon={Layers} isDisabled={columns.length === 0}>
      {grouping ? `By ${names.join(', ')}` : 'Group'}
    </Button>
  );
  return (
    <Popover label="Group and pivot" trigger={trigger}>
      {({ close }) => (
        <div className={styles.form}>
          <PickList
            {...keys}
            label="Group rows by"
            chosen={by}
            onChange={(chosen) => change({ by: chosen })}
          />
          <PickList
            {...keys}
            label="Pivot into columns"
            most={1}
            chosen={pivot ? [pivot] : []}
            // One value for each new column is what a pivot is read for; more can be added back.
            onChange={([chosen]) =>
              change({ pivot: chosen, measures: chosen ? measures.slice(-1) : measures })
            }
          />
          {grouping && (
            <>
              <PickList
                label="Values"
                least={1}
                choices={measureChoices(columns)}
                chosen={measures}
                nameOf={measureName}
                onChange={(chosen) => change({ measures: chosen })}
              />
              <div className={styles.buttons}>
                <Button
                  onPress={() => {
                    setGrouping(undefined);
                    close();
                  }}
                >
                  Ungroup
                </Button>
              </div>
            </>
          )}
        </div>
      )}
    </Popover>
  );
}
