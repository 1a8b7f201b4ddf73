import { ArrowUp, Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { LookupAnswer } from '../../../../shared/api/editor.ts';
import { freeName } from '../../../../shared/free-name.ts';
import { valueAt } from '../../../../shared/json/value.ts';
import { useQuery } from '../../../api/use-query.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { TextField } from '../../../ui/field.tsx';
import { plural } from '../../../ui/format.ts';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { useEditor, usePlace } from '../editor-context.ts';
import { Section } from '../form/section.tsx';
import { OtherFields } from '../inspector/node-fields.tsx';
import type { ConfigNode } from '../model/nodes.ts';
import type { OutlineOf } from '../model/outline.ts';
import styles from './lookup.module.css';
import { RuleGrid } from './rule-grid.tsx';

type Lookup = OutlineOf<'lookup_mappings'>;

const nameOf = ({ id, name }: Lookup) => name || id;

/** Where the rules are, if the lookup lists none itself. */
function rulesElsewhere({ children = [], rows_file }: Lookup): string | undefined {
  if (rows_file) return `Its rules are in ${rows_file}.`;
  return children.length > 0 ? 'Its rules are in its children, above.' : undefined;
}

function ruleName(rule: NonNullable<LookupAnswer['rule']>, { id, rows = [], rows_file }: Lookup): string {
  if (rule.lookup !== id) return `rule ${rule.row + 1} of ${rule.lookup}`;
  return rows_file && rule.row >= rows.length ? `a rule in ${rows_file}` : `rule ${rule.row + 1}`;
}

function Answer({ answer: { output, rule }, lookup }: { answer: LookupAnswer; lookup: Lookup }) {
  if (output === null) return 'No rule matches, so the result is null.';
  const where = rule && `by ${ruleName(rule, lookup)}`;
  return (
    <>
      Gives <strong>{output}</strong>, {where ?? 'as no rule matches'}.
    </>
  );
}

function Children({ pointer }: { pointer: string }) {
  const { select } = useEditor();
  const { value: children = [], onChange } = usePlace<Lookup[] | undefined>(`${pointer}/children`);
  function add() {
    const id = freeName(
      'child',
      children.map((child) => child.id),
    );
    onChange([...children, { id, case_insensitive: true, rows: [] }]);
    select(`${pointer}/children/${children.length}`);
  }
  return (
    <Section
      title="Children"
      help="Tried before the rules, each with its own settings."
      open={children.length > 0}
    >
      {children.map((child, index) => (
        <Row key={index}>
          <Button onPress={() => select(`${pointer}/children/${index}`)}>{nameOf(child)}</Button>
          <span className="muted">{plural(child.rows?.length ?? 0, 'rule')}</span>
          <Spacer />
          <IconButton
            icon={X}
            label={`Remove ${child.id}`}
            onPress={() => onChange(children.toSpliced(index, 1))}
          />
        </Row>
      ))}
      <div>
        <Button size="sm" variant="ghost" icon={Plus} onPress={add}>
          Add a child
        </Button>
      </div>
    </Section>
  );
}

function OneLookup({
  pointer,
  tried,
  onTry,
}: {
  pointer: string;
  tried: string;
  onTry: (value: string) => void;
}) {
  const { slug } = useEditor();
  const { value: lookup } = usePlace<Lookup>(pointer);
  const { data: answer, problem } = useQuery('preview.lookup', tried ? { slug, lookup, value: tried } : null);
  const matched = !problem && answer?.rule?.lookup === lookup.id ? answer?.rule?.row : undefined;
  const hasChildren = Boolean(lookup.children?.length);
  return (
    <>
      <div className={styles.trial}>
        <TextField label="Try a value" hideLabel placeholder="Try a value…" value={tried} onChange={onTry} />
        <output aria-label="Result" className="muted">
          {problem ? problem.message : answer && <Answer answer={answer} lookup={lookup} />}
        </output>
      </div>
      {hasChildren && <Children pointer={pointer} />}
      <RuleGrid pointer={`${pointer}/rows`} matched={matched} empty={rulesElsewhere(lookup)} />
      <OtherFields node={{ kind: 'lookup', pointer }} shown={['rows', 'children']} />
      {!hasChildren && <Children pointer={pointer} />}
    </>
  );
}

/** The form of a lookup, or of the child of it that is selected. */
export function LookupForm({ node }: { node: ConfigNode }) {
  const { config, pointer: selected, select } = useEditor();
  const [tried, setTried] = useState('');
  const child = node.pointer + /^(\/children\/\d+)*/.exec(selected.slice(node.pointer.length))![0];
  const pointer = valueAt(config, child) ? child : node.pointer;
  const parent = pointer.replace(/\/children\/\d+$/, '');
  return (
    <>
      {parent !== pointer && (
        <Row>
          <Button size="sm" icon={ArrowUp} onPress={() => select(parent)}>
            {nameOf(valueAt(config, parent) as Lookup)}
          </Button>
          <h3>{nameOf(valueAt(config, pointer) as Lookup)}</h3>
        </Row>
      )}
      <OneLookup key={pointer} pointer={pointer} tried={tried} onTry={setTried} />
    </>
  );
}
