import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components';
import styles from './button.module.css';
import { Spinner } from './loading.tsx';
import { Tooltip } from './tooltip.tsx';

interface ButtonProps extends Omit<AriaButtonProps, 'children' | 'className'> {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  size?: 'sm' | 'md';
  icon?: LucideIcon;
  children?: ReactNode;
}

/** React Aria's own pending state announces the button by id, which points nowhere once a dialog has closed. */
const PENDING = { 'aria-disabled': true, type: 'button', onPress: undefined } as const;

export function Button(props: ButtonProps) {
  const { variant = 'default', size = 'md', icon: Icon, isPending, children, ...rest } = props;
  return (
    <AriaButton
      {...rest}
      {...(isPending && PENDING)}
      className={styles.button}
      data-variant={variant}
      data-size={size}
    >
      {isPending ? <Spinner /> : Icon && <Icon />}
      {children}
    </AriaButton>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  /** Both the tooltip and the accessible name. */
  label: string;
  shortcut?: string;
}

export function IconButton({ label, shortcut, variant = 'ghost', ...props }: IconButtonProps) {
  return (
    <Tooltip text={label} shortcut={shortcut}>
      <Button {...props} variant={variant} aria-label={label} data-square />
    </Tooltip>
  );
}
