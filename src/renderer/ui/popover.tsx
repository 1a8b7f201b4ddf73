import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import styles from './overlay.module.css';

interface PopoverProps extends Omit<Aria.DialogTriggerProps, 'children'> {
  label: string;
  /** The button that opens it. */
  trigger: ReactNode;
  children: ReactNode | ((dialog: { close: () => void }) => ReactNode);
}

export function Popover({ label, trigger, children, ...props }: PopoverProps) {
  return (
    <Aria.DialogTrigger {...props}>
      {trigger}
      <Aria.Popover className={styles.popover} offset={4} placement="bottom start">
        <Aria.Dialog aria-label={label} className={styles.panel}>
          {children}
        </Aria.Dialog>
      </Aria.Popover>
    </Aria.DialogTrigger>
  );
}
