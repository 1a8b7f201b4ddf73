import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './overlay.module.css';
import { Shortcut } from './shortcut.tsx';
import { attempt } from './toast.tsx';

export interface Action {
  id: string;
  title: string;
  icon?: LucideIcon;
  /** Such as `Mod+Shift+R`, or `G R` for one key after another. */
  shortcut?: string;
  danger?: boolean;
  /** A failure is shown as a toast. */
  run: () => unknown;
}

export function ActionItem({ action, detail }: { action: Action; detail?: string }) {
  const { id, title, icon: Icon, shortcut, danger, run } = action;
  return (
    <Aria.MenuItem
      id={id}
      textValue={detail ? `${title} ${detail}` : title}
      className={styles.item}
      data-danger={danger}
      onAction={() => void attempt(run)}
    >
      {Icon && <Icon />}
      <span className={`${styles.itemText} truncate`}>
        {title} {detail && <span className={styles.detail}>{detail}</span>}
      </span>
      {shortcut && <Shortcut keys={shortcut} />}
    </Aria.MenuItem>
  );
}

/** `children` is the button that opens it. */
export function Menu({ actions, children }: { actions: readonly Action[]; children: ReactNode }) {
  return (
    <Aria.MenuTrigger>
      {children}
      <Aria.Popover className={styles.popover} offset={4} placement="bottom end">
        <Aria.Menu className={styles.list}>
          {actions.map((action) => (
            <ActionItem key={action.id} action={action} />
          ))}
        </Aria.Menu>
      </Aria.Popover>
    </Aria.MenuTrigger>
  );
}
