import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PreviewColumn } from '../../../../shared/api/editor.ts';
import { columnType } from '../../../../shared/config/column.ts';
import { columnName } from '../../../../shared/config/names.ts';
import { freeName } from '../../../../shared/free-name.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Menu } from '../../../ui/menu.tsx';
import { Select } from '../../../ui/select.tsx';
import { useEditor, usePlace } from '../editor-context.ts';
import { FormulaField } from '../form/code-fields.tsx';
import { useError } from '../form/form-context.ts';
import form from '../form/form.module.css';
import { NameField } from '../form/name-field.tsx';
import { ReorderList } from '../form/reorder-list.tsx';
import {
  addColumn,
  orderColumns,
  removeColumn,
  renameColumn,
  retypeColumn,
  tableOf,
} from '../model/mapping-columns.ts';
import type { ConfigNode } from '../model/nodes.ts';
import type { OutlineOf } from '../model/outline.ts';
import { useColumns } from '../preview/use-columns.ts';
import styles from './inspector.module.css';
import { Knowing, NodeFields, OtherFields } from './node-fields.tsx';
import { useTypeFollowing } from './use-type-following.ts';

type Mapping = OutlineOf<'mappings'>;

const TYPES = columnType.options.map((id) => ({ id, label: id }));

function ColumnRow({ node, index, handle }: { node: ConfigNode; index: number; handle: ReactNode }) {
  const { config, change } = useEditor();
  const { value: mapping } = usePlace<Mapping>(node.pointer);
  const pointer = `${node.pointer}/columns/${index}`;
  const names = mapping.columns!.map((column) => column.name);
  const name = names[index] ?? '';
  const declared = tableOf(config, mapping)?.schema?.find((column) => column.name === name);
  const formula = usePlace(`${pointer}/expr`);
  const follow = useTypeFollowing(node.pointer, name);

  return (
    <div className={form.row} data-pointer={pointer}>
      {handle}
      <div data-pointer={`${pointer}/name`}>
        <NameField
          label={`Name of column ${index + 1}`}
          hideLabel
          value={name}
          rule={columnName}
          taken={names}
          error={useError(`${pointer}/name`)}
          onChange={(renamed) => change((now) => renameColumn(now, node.pointer, name, renamed))}
        />
      </div>
      <div data-pointer={formula.pointer}>
        <FormulaField
          {...formula}
          label={`Formula of ${name}`}
          hideLabel
          required
          onChange={(expr) => {
            formula.onChange(expr);
            follow(formula.value, expr);
          }}
        />
      </div>
      <div data-pointer={`${pointer}/type`}>
        <Select
          label={`Type of ${name}`}
          hideLabel
          placeholder="Type…"
          options={TYPES}
          value={declared?.type ?? null}
          onChange={(type) => change((now) => retypeColumn(now, node.pointer, { name, type }))}
        />
      </div>
      <IconButton
        icon={X}
        label={`Remove ${name}`}
        onPress={() => change((now) => removeColumn(now, node.pointer, name))}
      />
    </div>
  );
}

/** Offers a column to write a formula for, the source's unused ones, and any that only the table has. */
function AddColumn({ node, offered }: { node: ConfigNode; offered: PreviewColumn[] }) {
  const { config, change, reveal } = useEditor();
  const { value: mapping } = usePlace<Mapping>(node.pointer);
  const names = (mapping.columns ?? []).map(({ name }) => name);
  const action = (title: string, column: Parameters<typeof addColumn>[2], expr: unknown, field: string) => ({
    id: `${field} ${column.name}`,
    title,
    run: () => {
      change((now) => addColumn(now, node.pointer, column, expr));
      reveal(`${node.pointer}/columns/${names.length}/${field}`);
    },
  });
  const isNew = ({ name }: { name?: string }) => !names.includes(name);
  const unfilled = (tableOf(config, mapping)?.schema ?? []).filter(isNew);
  const unused = offered.filter((column) => column.type && isNew(column));
  const actions = [
    action('A new formula', { name: freeName('column', names), type: 'string' }, { kind: 'null' }, 'name'),
    ...unused.map((column) =>
      action(`${column.name}, from the source`, column, { kind: 'col', name: column.name }, 'expr'),
    ),
    ...unfilled.map((column) =>
      action(`${column.name}, which the table has`, column, { kind: 'null' }, 'expr/kind'),
    ),
  ];
  const button = { size: 'sm', variant: 'ghost', icon: Plus, children: 'Add a column' } as const;
  return (
    <div>
      {actions.length === 1 ? (
        <Button {...button} onPress={actions[0]!.run} />
      ) : (
        <Menu actions={actions}>
          <Button {...button} />
        </Menu>
      )}
    </div>
  );
}

export function MappingForm({ node }: { node: ConfigNode }) {
  const { config, change } = useEditor();
  const { value: mapping } = usePlace<Mapping>(node.pointer);
  const sourceColumns = useColumns({ kind: 'source', id: mapping.source_container_id ?? '' });
  const ownColumns = (tableOf(config, mapping)?.schema ?? []).map(({ name = '', type }) => ({ name, type }));
  return (
    <>
      <Knowing columns={sourceColumns}>
        <div className={styles.part} data-pointer={`${node.pointer}/columns`}>
          <div className={styles.columnHeads} aria-hidden>
            <span>Column</span>
            <span>Formula</span>
            <span>Type</span>
          </div>
          <ReorderList
            label="Columns"
            items={mapping.columns ?? []}
            nameOf={({ name = '' }) => name}
            onReorder={(moved) =>
              change((now) =>
                orderColumns(
                  now,
                  node.pointer,
                  moved.map(({ name }) => name),
                ),
              )
            }
          >
            {(_, index, handle) => <ColumnRow {...{ node, index, handle }} />}
          </ReorderList>
          <AddColumn node={node} offered={sourceColumns} />
        </div>
      </Knowing>
      <Knowing columns={ownColumns}>
        <NodeFields node={node} keys={['where']} />
      </Knowing>
      <OtherFields node={node} shown={['columns', 'where']} />
    </>
  );
}
