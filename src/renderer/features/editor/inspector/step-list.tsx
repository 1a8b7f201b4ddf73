import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '../../../../shared/json/value.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Select } from '../../../ui/select.tsx';
import { useEditor, usePlace } from '../editor-context.ts';
import { Help } from '../form/field-frame.tsx';
import { useError } from '../form/form-context.ts';
import { labelOf } from '../form/labels.ts';
import { ReorderList } from '../form/reorder-list.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { blankVariant, itemSchema, type Schema, shapeOf } from '../form/shape.ts';
import { type ConfigNode, NODE_KINDS } from '../model/nodes.ts';
import { datasetTarget, stepAt } from '../preview/target.ts';
import { useColumns } from '../preview/use-columns.ts';
import styles from './inspector.module.css';
import { Knowing } from './node-fields.tsx';
import { summarise } from './step-summary.ts';

function listOf(kind: 'promotion' | 'import', key: string, word: string) {
  const schema = (itemSchema(NODE_KINDS[kind].list).properties![key] as Schema).items as Schema;
  const shape = shapeOf(schema);
  return { key, word, schema, variants: shape.control === 'variants' ? shape.variants : [] };
}

const LISTS = {
  promotion: listOf('promotion', 'steps', 'step'),
  import: listOf('import', 'transforms', 'transform'),
};

interface StepListProps {
  kind: keyof typeof LISTS;
  node: ConfigNode;
}

type StepProps = StepListProps & { index: number; pointer: string };

const titleOf = ({ type }: JsonObject) => (typeof type === 'string' ? labelOf(type) : 'Step');

/** Its pickers offer the columns that reach this step. */
function StepForm({ kind, node, index, pointer }: StepProps) {
  const { config } = useEditor();
  const place = usePlace<JsonObject>(pointer);
  const { schema, variants } = LISTS[kind];
  const { type, target_dataset: dataset } = place.value;
  const columns = useColumns({ kind, id: node.id, steps: index });
  const joined = useColumns(typeof dataset === 'string' ? datasetTarget(config, dataset) : undefined);
  return (
    <div className={styles.stepForm}>
      <p className="muted">
        <Help
          text={variants.find((variant) => variant.type === type)?.help ?? 'There is no such kind of step.'}
        />
      </p>
      <Knowing columns={columns} joined={joined} stepType={type}>
        <SchemaForm schema={schema} {...place} />
      </Knowing>
    </div>
  );
}

function Step({ handle, ...props }: StepProps & { handle: ReactNode }) {
  const { kind, node, index, pointer } = props;
  const editor = useEditor();
  const { value: step, onChange } = usePlace<JsonObject>(pointer);
  const isOpen = stepAt(editor.pointer) === index;
  const error = useError(pointer);

  function remove() {
    onChange(undefined);
    editor.select(node.pointer);
  }

  return (
    <div className={styles.step} data-open={isOpen} data-pointer={pointer}>
      <div className={styles.stepBar}>
        {handle}
        <button
          type="button"
          className={styles.stepTitle}
          aria-expanded={isOpen}
          onClick={() => editor.select(isOpen ? node.pointer : pointer)}
        >
          <span className="muted figures">{index + 1}</span>
          <strong>{titleOf(step)}</strong>
          <span className="muted truncate">{summarise(step)}</span>
          {error && <CircleAlert aria-label={error} />}
        </button>
        <IconButton icon={X} size="sm" label={`Remove ${LISTS[kind].word} ${index + 1}`} onPress={remove} />
      </div>
      {isOpen && <StepForm {...props} />}
    </div>
  );
}

/** A promotion's steps or an import's transforms. The one that is open is the one that the preview follows. */
export function StepList({ kind, node }: StepListProps) {
  const { pointer: selected, select, reveal } = useEditor();
  const { key, word, variants } = LISTS[kind];
  const {
    pointer,
    value: steps = [],
    onChange,
  } = usePlace<JsonObject[] | undefined>(`${node.pointer}/${key}`);
  const open = stepAt(selected);

  function add(type: string) {
    const index = Math.min((open ?? steps.length) + 1, steps.length);
    onChange(steps.toSpliced(index, 0, blankVariant(variants.find((variant) => variant.type === type)!)));
    reveal(`${pointer}/${index}`);
  }

  function reorder(moved: JsonObject[]) {
    onChange(moved);
    if (open !== undefined) select(`${pointer}/${moved.indexOf(steps[open]!)}`);
  }

  return (
    <div className={styles.part} data-pointer={pointer}>
      <h3>{labelOf(key)}</h3>
      <ReorderList label={labelOf(key)} items={steps} nameOf={titleOf} onReorder={reorder}>
        {(_, index, handle) => <Step {...{ kind, node, index, handle }} pointer={`${pointer}/${index}`} />}
      </ReorderList>
      <div className={styles.addStep}>
        <Select
          label={`Add a ${word}`}
          hideLabel
          placeholder={`Add a ${word}…`}
          value={null}
          options={variants.map(({ type, help }) => ({
            id: type,
            label: labelOf(type),
            description: help?.replaceAll('`', ''),
          }))}
          onChange={add}
        />
      </div>
    </div>
  );
}
