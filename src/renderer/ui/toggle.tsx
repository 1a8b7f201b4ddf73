import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import type { Option } from './select.tsx';
import styles from './toggle.module.css';

interface ToggleProps {
  isSelected: boolean;
  onChange: (isSelected: boolean) => void;
  isDisabled?: boolean;
  children?: ReactNode;
  'aria-label'?: string;
}

export function Checkbox({ children, ...props }: ToggleProps) {
  return (
    <Aria.CheckboxField {...props}>
      <Aria.CheckboxButton className={styles.toggle}>
        <span className={styles.box}>
          <Check />
        </span>
        {children}
      </Aria.CheckboxButton>
    </Aria.CheckboxField>
  );
}

export function Switch({ children, ...props }: ToggleProps) {
  return (
    <Aria.SwitchField {...props}>
      <Aria.SwitchButton className={styles.toggle}>
        <span className={styles.track} />
        {children}
      </Aria.SwitchButton>
    </Aria.SwitchField>
  );
}

interface SegmentedProps<Id extends string> {
  label: string;
  options: readonly Option<Id>[];
  value: Id;
  onChange: (id: Id) => void;
}

export function Segmented<Id extends string>({ label, options, value, onChange }: SegmentedProps<Id>) {
  return (
    <Aria.ToggleButtonGroup
      aria-label={label}
      className={styles.segmented}
      disallowEmptySelection
      selectedKeys={[value]}
      onSelectionChange={([id]) => onChange(id as Id)}
    >
      {options.map((option) => (
        <Aria.ToggleButton key={option.id} id={option.id} className={styles.segment}>
          {option.label}
        </Aria.ToggleButton>
      ))}
    </Aria.ToggleButtonGroup>
  );
}
