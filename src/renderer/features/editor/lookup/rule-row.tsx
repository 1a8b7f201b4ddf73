import { X } from 'lucide-react';
import { useError } from '../form/form-context.ts';
import { useTyped } from '../form/use-typed.ts';
import styles from './lookup.module.css';
import { parsePatterns, printPatterns, type Rule } from './rule-text.ts';

export const ROW_HEIGHT = 28;

interface RuleRowProps {
  rule: Rule;
  index: number;
  /** Its place among the rows that the search leaves. */
  position: number;
  pointer: string;
  isMatched: boolean;
  onChange: (rule: Rule | undefined) => void;
}

export function RuleRow({ rule, index, position, pointer, isMatched, onChange }: RuleRowProps) {
  const error = useError(pointer);
  const patterns = useTyped(printPatterns(rule.input_patterns), (text) => {
    const input_patterns = parsePatterns(text);
    onChange({ ...rule, input_patterns });
    return printPatterns(input_patterns);
  });
  const priority = useTyped(String(rule.priority ?? ''), (text) => {
    if (!Number.isFinite(Number(text))) return undefined;
    const value = text.trim() === '' ? undefined : Number(text);
    onChange({ ...rule, priority: value });
    return String(value ?? '');
  });
  const cell = (column: number, name: string, type: (text: string) => void) => ({
    'aria-label': `${name} of rule ${index + 1}`,
    'data-cell': `${position} ${column}`,
    spellCheck: false,
    onChange: ({ target }: { target: HTMLInputElement }) => type(target.value),
  });

  return (
    <div
      className={styles.rule}
      style={{ top: position * ROW_HEIGHT, height: ROW_HEIGHT }}
      title={error}
      data-pointer={pointer}
      data-matched={isMatched}
      data-invalid={error !== undefined}
    >
      <span className="muted figures">{index + 1}</span>
      <input {...cell(0, 'Patterns', patterns.type)} value={patterns.text} onBlur={patterns.settle} />
      <input {...cell(1, 'Output', (output) => onChange({ ...rule, output }))} value={rule.output ?? ''} />
      <input
        {...cell(2, 'Priority', priority.type)}
        value={priority.text}
        onBlur={priority.settle}
        inputMode="numeric"
      />
      <button type="button" aria-label={`Remove rule ${index + 1}`} onClick={() => onChange(undefined)}>
        <X />
      </button>
    </div>
  );
}
