import type { ReactNode } from 'react';
import { Tooltip as AriaTooltip, TooltipTrigger } from 'react-aria-components';
import styles from './overlay.module.css';
import { Shortcut } from './shortcut.tsx';

/** Explains its child, which must be a button or a link. */
export function Tooltip(props: { text: string; shortcut?: string; children: ReactNode }) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {props.children}
      <AriaTooltip className={styles.tooltip} offset={6}>
        {props.text}
        {props.shortcut && <Shortcut keys={props.shortcut} />}
      </AriaTooltip>
    </TooltipTrigger>
  );
}
