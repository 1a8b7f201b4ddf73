import { statementSourceKeys } from '../../../../shared/config/statement.ts';
import { useEditor, usePlace } from '../editor-context.ts';
import { SchemaForm, StrayKeys } from '../form/schema-form.tsx';
import { Section } from '../form/section.tsx';
import { CONFIG_SCHEMA, keysOf } from '../form/shape.ts';
import { type ConfigNode, NODE_KINDS } from '../model/nodes.ts';
import type { OutlineOf } from '../model/outline.ts';
import { useColumns } from '../preview/use-columns.ts';
import { ColumnsFromFile } from './columns-from-file.tsx';
import { Knowing, NodeFields, OtherFields } from './node-fields.tsx';
import { StepList } from './step-list.tsx';

interface FormProps {
  node: ConfigNode;
}

const NODE_LISTS: string[] = Object.values(NODE_KINDS).map(({ list }) => list);

export function PipelineForm() {
  const form = { schema: CONFIG_SCHEMA, ...usePlace('') };
  const keys = keysOf(CONFIG_SCHEMA).filter((key) => ![...NODE_LISTS, 'version', 'layout'].includes(key));
  const { problems } = useEditor();
  return (
    <>
      <SchemaForm
        {...form}
        keys={problems.some(({ path }) => path === '/version') ? ['version', ...keys] : keys}
      />
      <StrayKeys {...form} />
    </>
  );
}

const STATEMENT_KEYS = Object.keys(statementSourceKeys);

/** The keys that mean nothing to a format. */
const UNUSED_KEYS: Record<string, string[]> = {
  csv: STATEMENT_KEYS,
  bank_statement: ['schema', 'csv'],
  json: ['csv', ...STATEMENT_KEYS],
  parquet: ['csv', ...STATEMENT_KEYS],
};

export function SourceForm({ node }: FormProps) {
  const { value: source } = usePlace<OutlineOf<'source_containers'>>(node.pointer);
  const unused = (UNUSED_KEYS[source.format ?? 'csv'] ?? []).filter((key) => !(key in source));
  return (
    <>
      {source.format !== 'bank_statement' && <ColumnsFromFile pointer={node.pointer} />}
      <OtherFields node={node} shown={unused} />
    </>
  );
}

export function TableForm({ node }: FormProps) {
  const { value: table } = usePlace<OutlineOf<'analytic_tables'>>(node.pointer);
  return (
    <Knowing columns={(table.schema ?? []).map(({ name = '', type }) => ({ name, type }))}>
      <OtherFields node={node} shown={['schema']} />
      <NodeFields node={node} keys={['schema']} />
    </Knowing>
  );
}

export function PromotionForm({ node }: FormProps) {
  const first = ['source_table', 'conformed_table'];
  return (
    <Knowing columns={useColumns({ kind: 'promotion', id: node.id })}>
      <NodeFields node={node} keys={first} />
      <StepList kind="promotion" node={node} />
      <OtherFields node={node} shown={[...first, 'steps']} />
    </Knowing>
  );
}

export function ImportForm({ node }: FormProps) {
  const hasTransforms = usePlace(`${node.pointer}/transforms/0`).value !== undefined;
  return (
    <Knowing columns={useColumns({ kind: 'import', id: node.id })}>
      <Section title="Where the rows come from" open={!hasTransforms}>
        <NodeFields node={node} keys={['connector']} />
      </Section>
      <StepList kind="import" node={node} />
      <OtherFields node={node} shown={['connector', 'transforms']} />
    </Knowing>
  );
}
