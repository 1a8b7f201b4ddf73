import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import type { Option } from './select.tsx';
import styles from './tabs.module.css';

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly Option<Id>[];
  value: Id;
  onChange: (id: Id) => void;
  /** The chosen tab's content. */
  children: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: TabsProps<Id>) {
  return (
    <Aria.Tabs
      className={styles.tabs}
      keyboardActivation="manual"
      selectedKey={value}
      onSelectionChange={(id) => id !== value && onChange(id as Id)}
    >
      <Aria.TabList aria-label={label} items={tabs} className={styles.list}>
        {(tab) => <Aria.Tab className={styles.tab}>{tab.label}</Aria.Tab>}
      </Aria.TabList>
      <Aria.TabPanel key={value} id={value} className={styles.panel}>
        {children}
      </Aria.TabPanel>
    </Aria.Tabs>
  );
}
