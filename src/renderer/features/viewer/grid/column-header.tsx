import type { SuppressHeaderKeyboardEventParams } from 'ag-grid-community';
import type { CustomHeaderProps } from 'ag-grid-react';
import { ArrowDown, ArrowUp, ChevronDown } from 'lucide-react';
import { createContext, use, useEffect } from 'react';
import { Button } from 'react-aria-components';
import { isNumberKind, type ResultColumn } from '../../../../shared/result.ts';
import type { View } from '../../../../shared/view.ts';
import { type Action, Menu } from '../../../ui/menu.tsx';
import styles from './grid.module.css';
import { KIND_ICONS } from './kind-icons.ts';

export interface HeaderControls {
  sort: View['sort'];
  /** With `adds`, the column joins those that are sorted by already. */
  onSort(column: string, adds: boolean): void;
  actions(column: ResultColumn): Action[];
}

/** Without it the headers only name their columns. */
export const HeaderContext = createContext<HeaderControls | undefined>(undefined);

export const opensMenu = ({ key, altKey, shiftKey }: KeyboardEvent) =>
  key === 'ContextMenu' || (key === 'F10' && shiftKey) || (key === 'ArrowDown' && altKey);

/** The grid gives the focus to a header's cell, so the keys are passed on to the buttons in it. */
export function headerKey({ event }: SuppressHeaderKeyboardEventParams): boolean {
  const part = opensMenu(event) ? styles.menu : event.key === 'Enter' ? styles.title : undefined;
  const button = part && (event.target as Element).querySelector(`.${part}`);
  if (!button) return false;
  event.preventDefault();
  button.dispatchEvent(new MouseEvent('click', { bubbles: true, shiftKey: event.shiftKey }));
  return true;
}

export function ColumnHeader({ shown, eGridHeader }: CustomHeaderProps & { shown: ResultColumn }) {
  const controls = use(HeaderContext);
  const sort = controls?.sort ?? [];
  const rank = sort.findIndex(({ column }) => column === shown.name);
  const direction = sort[rank] && (sort[rank].descending ? 'descending' : 'ascending');
  const Kind = KIND_ICONS[shown.kind];
  const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
  useEffect(() => eGridHeader.setAttribute('aria-sort', direction ?? 'none'), [eGridHeader, direction]);

  return (
    <div className={styles.header} data-numeric={isNumberKind(shown.kind)}>
      <button
        type="button"
        tabIndex={-1}
        className={styles.title}
        title={`${shown.name} · ${shown.type.toLowerCase()}`}
        disabled={!controls}
        onClick={({ shiftKey }) => controls?.onSort(shown.name, shiftKey)}
      >
        {direction ? <Arrow className={styles.arrow} /> : <Kind />}
        {direction && sort.length > 1 && <span className={styles.arrow}>{rank + 1}</span>}
        <span className="truncate">{shown.name}</span>
      </button>
      {controls && (
        <Menu actions={controls.actions(shown)}>
          <Button
            excludeFromTabOrder
            onFocus={() => eGridHeader.focus()}
            className={styles.menu}
            aria-label={`Menu of ${shown.name}`}
          >
            <ChevronDown />
          </Button>
        </Menu>
      )}
    </div>
  );
}
