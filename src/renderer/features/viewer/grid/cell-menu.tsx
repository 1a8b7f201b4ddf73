import { useMemo } from 'react';
import { Menu, Popover } from 'react-aria-components';
import { type Action, ActionItem } from '../../../ui/menu.tsx';
import overlay from '../../../ui/overlay.module.css';

interface CellMenuProps {
  at: Element;
  actions: readonly Action[];
  onClose: () => void;
}

export function CellMenu({ at, actions, onClose }: CellMenuProps) {
  const trigger = useMemo(() => ({ current: at }), [at]);
  return (
    <Popover
      isOpen
      triggerRef={trigger}
      onOpenChange={onClose}
      placement="bottom start"
      offset={2}
      className={overlay.popover}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- a menu takes the focus when it opens */}
      <Menu aria-label="Cell" autoFocus="first" onClose={onClose} className={overlay.list}>
        {actions.map((action) => (
          <ActionItem key={action.id} action={action} />
        ))}
      </Menu>
    </Popover>
  );
}
