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

export function Button({ variant = 'default', size = 'md', icon: Icon, children, ...props }: ButtonProps) {
  return (
    <AriaButton {...props} className={styles.button} data-variant={variant} data-size={size}>
      {props.isPending ? <Spinner /> : Icon && <Icon />}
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
