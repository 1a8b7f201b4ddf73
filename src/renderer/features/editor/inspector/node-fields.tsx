import { type ReactNode, use } from 'react';
import { id as idRule } from '../../../../shared/config/names.ts';
import { valueAt } from '../../../../shared/json/value.ts';
import { useEditor, usePlace } from '../editor-context.ts';
import { FormContext, type Surroundings, useError } from '../form/form-context.ts';
import { NameField } from '../form/name-field.tsx';
import { SchemaForm, StrayKeys } from '../form/schema-form.tsx';
import { itemSchema, keysOf } from '../form/shape.ts';
import { type ConfigNode, idsOf, NODE_KINDS } from '../model/nodes.ts';
import { tableIds } from '../model/references.ts';
import { renameNode } from '../model/rename.ts';

/** Tells the fields inside it more than those around it know. */
export function Knowing({ children, ...known }: Partial<Surroundings> & { children: ReactNode }) {
  return <FormContext value={{ ...use(FormContext), ...known }}>{children}</FormContext>;
}

/** A node of the graph, or a lookup's child. */
type Editable = Pick<ConfigNode, 'kind' | 'pointer'>;

export function NodeFields({ node, keys }: { node: Editable; keys: readonly string[] }) {
  return (
    <SchemaForm schema={itemSchema(NODE_KINDS[node.kind].list)} {...usePlace(node.pointer)} keys={keys} />
  );
}

function IdField({ node }: { node: Editable }) {
  const { slug, config, change } = useEditor();
  const { pointer, value = '' } = usePlace<string | undefined>(
    `${node.pointer}/${NODE_KINDS[node.kind].idKey}`,
  );
  const fellows = valueAt(config, node.pointer.replace(/\/\d+$/, '')) as { id?: string }[];
  // A promotion names sources, tables and promotions alike, so a new id must not be mistaken for another's.
  const datasets = [...idsOf(config, 'source'), ...tableIds(config), ...idsOf(config, 'promotion')];
  const isDataset = ['source', 'table', 'promotion'].includes(node.kind);
  return (
    <div data-pointer={pointer}>
      <NameField
        label="Id"
        value={value}
        rule={idRule}
        taken={isDataset ? datasets : fellows.map(({ id }) => id)}
        error={useError(pointer)}
        onChange={(id) => change((current) => renameNode(current, slug, node.pointer, id))}
      />
    </div>
  );
}

/** A node's id and name, and every key that its form has not `shown` elsewhere, so that none is ever missed. */
export function OtherFields({ node, shown }: { node: Editable; shown: readonly string[] }) {
  const { list, idKey } = NODE_KINDS[node.kind];
  const form = { schema: itemSchema(list), ...usePlace(node.pointer) };
  return (
    <>
      <SchemaForm {...form} keys={keysOf(form.schema).filter((key) => key !== idKey && !shown.includes(key))}>
        <IdField node={node} />
      </SchemaForm>
      <StrayKeys {...form} />
    </>
  );
}
