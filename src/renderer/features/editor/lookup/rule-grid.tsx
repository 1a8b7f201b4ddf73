import { Plus } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { withValueAt } from '../../../../shared/json/value.ts';
import { Button } from '../../../ui/button.tsx';
import { SearchField } from '../../../ui/field.tsx';
import { plural } from '../../../ui/format.ts';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { toast } from '../../../ui/toast.tsx';
import { useEditor, usePlace } from '../editor-context.ts';
import styles from './lookup.module.css';
import { ROW_HEIGHT, RuleRow } from './rule-row.tsx';
import { parsePastedRules, printPatterns, type Rule } from './rule-text.ts';

const VISIBLE_ROWS = 9;
/** Rows drawn beyond each edge, so that scrolling shows no gap. */
const SPARE_ROWS = 8;
const KEY_STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  Enter: 1,
  PageUp: -VISIBLE_ROWS,
  PageDown: VISIBLE_ROWS,
};

const isBlank = ({ input_patterns, output }: Rule) => !input_patterns?.length && !output;

const matching = (rules: Rule[], search: string) =>
  [...rules.keys()].filter((index) =>
    `${printPatterns(rules[index]!.input_patterns)} ${rules[index]!.output}`
      .toLowerCase()
      .includes(search.toLowerCase()),
  );

interface RuleGridProps {
  pointer: string;
  matched?: number;
  /** What to say while there are no rules. */
  empty?: string;
}

/** A lookup's rules. Only the rows in view are drawn, so thousands are as quick as ten. */
export function RuleGrid({
  pointer,
  matched,
  empty = 'No rules yet. Add one, then type or paste.',
}: RuleGridProps) {
  const { value: rules = [], onChange } = usePlace<Rule[] | undefined>(pointer);
  const asked = /\/rows\/(\d+)/.exec(useEditor().pointer)?.[1];
  const wanted = matched ?? (asked === undefined ? undefined : Number(asked));
  const scroller = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(wanted ?? 0);
  // The rows that a search found stay while they are edited, even if they no longer match.
  const [search, setSearch] = useState({ text: '', found: [0], among: 0 });
  const find = (text: string) => setSearch({ text, found: matching(rules, text), among: rules.length });
  if (search.text && search.among !== rules.length) find(search.text);
  const listed = search.text ? search.found.filter((index) => index < rules.length) : [...rules.keys()];
  const start = Math.max(0, Math.min(first, listed.length) - SPARE_ROWS);

  const wantedAt = wanted === undefined ? -1 : listed.indexOf(wanted);
  useEffect(() => {
    if (wantedAt >= 0) scroller.current?.scrollTo({ top: (wantedAt - 2) * ROW_HEIGHT });
  }, [wantedAt]);

  function focusCell(position: number, column: number, before?: () => void) {
    flushSync(() => {
      before?.();
      if (position < first || position >= first + VISIBLE_ROWS) setFirst(position);
    });
    scroller.current?.querySelector<HTMLElement>(`[data-cell="${position} ${column}"]`)?.focus();
  }

  function show(next: Rule[], index: number, column = 0) {
    focusCell(index, column, () => {
      find('');
      onChange(next);
    });
  }

  const add = () => show([...rules, { input_patterns: [], output: '' }], rules.length);
  const cellOf = (target: EventTarget) => (target as HTMLElement).dataset.cell?.split(' ').map(Number) ?? [];

  function step(event: KeyboardEvent) {
    const [position, column = 0] = cellOf(event.target);
    const by = KEY_STEPS[event.key];
    if (position === undefined || !by) return;
    event.preventDefault();
    const [index, to] = [listed[position]!, Math.max(0, Math.min(listed.length - 1, position + by))];
    if (event.altKey)
      show(rules.toSpliced(index, 1).toSpliced(listed[to]!, 0, rules[index]!), listed[to]!, column);
    else if (event.key === 'Enter' && to === position && !isBlank(rules[index]!)) add();
    else focusCell(to, column);
  }

  /** Pasted rows go in after the row with the cursor, and over no rule but an empty one. */
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData.getData('text/plain');
    if (!/\t|\n./.test(text)) return;
    event.preventDefault();
    const pasted = parsePastedRules(text);
    const index = listed[cellOf(event.target)[0] ?? -1] ?? rules.length - 1;
    const replaced = rules[index] && isBlank(rules[index]) ? 1 : 0;
    show(rules.toSpliced(index + 1 - replaced, replaced, ...pasted), index + 1 - replaced);
    toast({ title: `Pasted ${plural(pasted.length, 'rule')}` });
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the events come from its inputs
    <fieldset aria-label="Rules" className={styles.rules} onKeyDown={step} onPaste={paste}>
      <div className={styles.grid}>
        <div className={styles.heads} aria-hidden>
          <span />
          <span>Patterns, with commas between them</span>
          <span>Output</span>
          <span>Priority</span>
        </div>
        <div
          ref={scroller}
          className={styles.scroller}
          style={{ maxHeight: VISIBLE_ROWS * ROW_HEIGHT }}
          onScroll={({ currentTarget }) => setFirst(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
        >
          <div style={{ height: listed.length * ROW_HEIGHT }}>
            {listed.slice(start, start + VISIBLE_ROWS + 2 * SPARE_ROWS).map((index, offset) => (
              <RuleRow
                key={index}
                rule={rules[index]!}
                index={index}
                position={start + offset}
                pointer={`${pointer}/${index}`}
                isMatched={index === matched}
                onChange={(rule) => onChange(withValueAt(rules, `/${index}`, rule))}
              />
            ))}
          </div>
          {listed.length === 0 && (
            <p className={styles.none}>{rules.length > 0 ? 'No rule has that text.' : empty}</p>
          )}
        </div>
      </div>
      <Row>
        <Button size="sm" variant="ghost" icon={Plus} onPress={add}>
          Add a rule
        </Button>
        <span className={`${styles.hint} truncate`}>or paste rows from a spreadsheet</span>
        <Spacer />
        {rules.length > VISIBLE_ROWS && (
          <SearchField
            label={`Find in ${plural(rules.length, 'rule')}`}
            value={search.text}
            onChange={find}
          />
        )}
      </Row>
    </fieldset>
  );
}
