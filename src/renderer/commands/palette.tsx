import { Search } from 'lucide-react';
import * as Aria from 'react-aria-components';
import { Modal } from '../ui/dialog.tsx';
import { ActionItem } from '../ui/menu.tsx';
import type { Command } from './commands.ts';
import styles from './palette.module.css';

const AS_COMBO_BOX = { role: 'combobox', 'aria-expanded': true };
const focus = (input: HTMLElement | null) => input?.focus();

export function Palette({ commands, onClose }: { commands: readonly Command[]; onClose: () => void }) {
  const filter = Aria.useFilter({ sensitivity: 'base' });
  const hasEveryWord = (text: string, typed: string) =>
    typed.split(/\s+/).every((word) => filter.contains(text, word));
  const groups = Map.groupBy(
    commands.toSorted((a, b) => Number(a.group === 'Commands') - Number(b.group === 'Commands')),
    ({ group }) => group ?? 'This screen',
  );

  return (
    <Modal size="md" onClose={onClose}>
      <Aria.Dialog aria-label="Commands" className={styles.palette}>
        <Aria.Autocomplete filter={hasEveryWord}>
          <Aria.TextField aria-label="Search commands" className={styles.search}>
            <Search />
            <Aria.Input {...AS_COMBO_BOX} ref={focus} placeholder="Go to a table, or run a command…" />
          </Aria.TextField>
          <Aria.Menu
            className={styles.results}
            onAction={onClose}
            renderEmptyState={() => <p className={styles.nothing}>Nothing matches. Try fewer words.</p>}
          >
            {[...groups].map(([group, members]) => (
              <Aria.MenuSection key={group}>
                <Aria.Header className={styles.heading}>{group}</Aria.Header>
                {members.map((command) => (
                  <ActionItem key={command.id} action={command} detail={command.detail} />
                ))}
              </Aria.MenuSection>
            ))}
          </Aria.Menu>
        </Aria.Autocomplete>
      </Aria.Dialog>
    </Modal>
  );
}
