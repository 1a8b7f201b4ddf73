import { X } from 'lucide-react';
import { use, useState } from 'react';
import * as Aria from 'react-aria-components';
import { Options } from '../../../ui/select.tsx';
import { FieldFrame } from './field-frame.tsx';
import { type ControlProps, FormContext, useError } from './form-context.ts';
import styles from './form.module.css';
import { parseValue, printValue } from './simple-fields.tsx';
import { suggestionsFor } from './suggestions.ts';

/** Focus opens the list only once, and it may have closed, or filled, since. */
function OpeningInput(props: Aria.InputProps) {
  const list = use(Aria.ComboBoxStateContext);
  return <Aria.Input {...props} onClick={() => list?.open(null, 'manual')} />;
}

/** A list of names or values: pick or type one to add it. */
export function TagsField(props: ControlProps & { onlyText: boolean }) {
  const { schema, value, onChange, pointer, required, onlyText, label } = props;
  const [typed, setTyped] = useState('');
  const items: unknown[] = Array.isArray(value) ? value : [];
  const texts = items.map((item) => (onlyText ? String(item) : printValue(item)));
  const offered = (suggestionsFor(pointer, use(FormContext)) ?? []).filter((name) => !texts.includes(name));
  const change = (next: unknown[]) => onChange(next.length === 0 && !required ? undefined : next);

  function add(text: string) {
    setTyped('');
    if (text !== '' && !texts.includes(text)) change([...items, onlyText ? text : parseValue(text)]);
  }

  return (
    <FieldFrame {...props} help={schema.description} error={useError(pointer)}>
      <div className={styles.tags}>
        {texts.map((text, index) => (
          <span key={index} className={styles.tag}>
            <span className="truncate">{text}</span>
            <Aria.Button aria-label={`Remove ${text}`} onPress={() => change(items.toSpliced(index, 1))}>
              <X />
            </Aria.Button>
          </span>
        ))}
        <Aria.ComboBox
          aria-label={label}
          allowsCustomValue
          menuTrigger="focus"
          value={null}
          inputValue={typed}
          onInputChange={setTyped}
          onChange={(picked) => add(picked === null ? typed : String(picked))}
          onBlur={() => add(typed)}
        >
          <OpeningInput
            placeholder="Add…"
            onKeyDown={({ key, currentTarget }) => {
              if (key === 'Enter' && !currentTarget.getAttribute('aria-activedescendant')) add(typed);
              if (key === 'Backspace' && typed === '') change(items.slice(0, -1));
            }}
          />
          <Options options={offered.map((name) => ({ id: name, label: name }))} />
        </Aria.ComboBox>
      </div>
    </FieldFrame>
  );
}
