import { Hash } from 'lucide-react';
import { useRef, useState } from 'react';
import { useCommands } from '../../../commands/commands.ts';
import { formatCount, plural } from '../../../ui/format.ts';
import { Spinner } from '../../../ui/loading.tsx';
import type { Viewed } from '../use-viewed-rows.ts';
import styles from './controls.module.css';

interface StatusBarProps {
  viewed: Viewed;
  total: number | null;
  mixesCurrencies: boolean;
  isBusy: boolean;
  /** With a row counted from 0. */
  onGoTo: (row: number) => void;
}

function describeCount({ view, page }: Viewed, total: number | null): string {
  if (total === null) return 'Counting…';
  if (view.grouping) return plural(total, 'group');
  const isFiltered = view.filters.length > 0 || view.search.trim() !== '';
  return `${isFiltered ? `${formatCount(total)} of ` : ''}${plural(page.sourceRows, 'row')}`;
}

function tipFor({ view }: Viewed, mixesCurrencies: boolean): string | undefined {
  if (view.grouping) return 'Double-click a group to see its rows';
  if (mixesCurrencies) return 'No total across currencies: filter or group by currency';
  return view.sort.length === 1 ? 'Shift-click another column to sort by both' : undefined;
}

export function StatusBar({ viewed, total, mixesCurrencies, isBusy, onGoTo }: StatusBarProps) {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  useCommands([
    {
      id: 'viewer.go-to',
      title: 'Go to row',
      icon: Hash,
      shortcut: 'Mod+G',
      run: () => input.current?.focus(),
    },
  ]);

  function go() {
    const row = Number(typed.replaceAll(/\D/g, ''));
    if (row && total) onGoTo(Math.min(row, total) - 1);
    setTyped('');
  }

  return (
    <div className={styles.status}>
      <output className="figures" aria-label="Row count">
        {describeCount(viewed, total)}
      </output>
      {isBusy && <Spinner />}
      <span className={`${styles.tip} truncate`}>{tipFor(viewed, mixesCurrencies)}</span>
      <input
        ref={input}
        aria-label="Go to row"
        placeholder="Go to row"
        inputMode="numeric"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && go()}
      />
    </div>
  );
}
