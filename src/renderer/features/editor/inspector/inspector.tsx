import { Settings2, Trash2 } from 'lucide-react';
import { type ComponentType, useEffect, useRef } from 'react';
import { isWithin } from '../../../../shared/json/value.ts';
import { useLake } from '../../../api/lake-store.ts';
import { IconButton } from '../../../ui/button.tsx';
import { confirm } from '../../../ui/dialog.tsx';
import { useEditor } from '../editor-context.ts';
import { FormContext, NO_SURROUNDINGS, type Surroundings } from '../form/form-context.ts';
import { KIND_ICONS } from '../kind-icons.ts';
import { LookupForm } from '../lookup/lookup-form.tsx';
import { removeNode } from '../model/new-node.ts';
import { type ConfigNode, idsOf, NODE_KINDS, nodeAt, type NodeKind } from '../model/nodes.ts';
import { lookupAddresses, references, tableIds } from '../model/references.ts';
import type { Focus } from '../use-selection.ts';
import styles from './inspector.module.css';
import { MappingForm } from './mapping-form.tsx';
import { ImportForm, PipelineForm, PromotionForm, SourceForm, TableForm } from './node-forms.tsx';

const FORMS: Record<NodeKind, ComponentType<{ node: ConfigNode }>> = {
  source: SourceForm,
  import: ImportForm,
  lookup: LookupForm,
  mapping: MappingForm,
  promotion: PromotionForm,
  table: TableForm,
};

export function useSurroundings(): Surroundings {
  const { slug, config, problems } = useEditor();
  const others = useLake((lake) => lake.pipelines).filter((pipeline) => pipeline.slug !== slug);
  const foreign = others.flatMap((pipeline) => pipeline.tables.map(({ id }) => `${pipeline.slug}.${id}`));
  const [sources, tables] = [idsOf(config, 'source'), tableIds(config)];
  return {
    ...NO_SURROUNDINGS,
    problems,
    sources,
    tables,
    datasets: [...sources, ...tables, ...idsOf(config, 'promotion'), ...foreign],
    lookups: [...lookupAddresses(config).values()],
    taxonomies: (config.taxonomies ?? []).map(({ type = '' }) => type),
    contextKeys: [...Object.keys(config.context ?? {}), 'run_id', 'pipeline'],
  };
}

/** Puts the cursor in the innermost field on the way to a JSON Pointer. */
function focusField(form: HTMLElement, pointer: string): void {
  const fields = [...form.querySelectorAll<HTMLElement>('[data-pointer]')];
  const field = fields.findLast(({ dataset }) => isWithin(pointer, dataset.pointer!));
  if (!field) return;
  for (const section of form.querySelectorAll('details')) section.open ||= section.contains(field);
  field.scrollIntoView({ block: 'center' });
  (field.querySelector<HTMLElement>('input, [contenteditable]') ?? field.querySelector('button'))?.focus();
}

function RemoveButton({ node }: { node: ConfigNode }) {
  const { config, change, select } = useEditor();
  const kind = NODE_KINDS[node.kind].label.toLowerCase();
  async function remove() {
    const users = references(config).filter(
      ({ kind, id }) => kind === node.kind && id.split('.')[0] === node.id,
    );
    const names = [...new Set(users.map(({ owner }) => owner.name))].join(', ');
    const question = {
      title: `Remove the ${kind} ${node.name}?`,
      message: `It is still used by ${names}.`,
      action: 'Remove',
    };
    if (names && !(await confirm(question))) return;
    change((current) => removeNode(current, node));
    select('');
  }
  return <IconButton icon={Trash2} label={`Remove this ${kind}`} onPress={remove} />;
}

/** The form of the selected node, or of the pipeline itself. */
export function Inspector({ focus }: { focus?: Focus }) {
  const { config, pointer } = useEditor();
  const node = nodeAt(config, pointer);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => focus && focusField(form.current!, focus.pointer), [focus]);
  const [Icon, Form] = node ? [KIND_ICONS[node.kind], FORMS[node.kind]] : [Settings2];

  return (
    <section aria-label="Form" className={styles.inspector}>
      <header className={styles.header}>
        <Icon />
        <h2 className="truncate">{node?.name ?? 'Pipeline settings'}</h2>
        <span className="muted truncate">
          {node && `${NODE_KINDS[node.kind].label} · ${NODE_KINDS[node.kind].help}`}
        </span>
        {node && <RemoveButton node={node} />}
      </header>
      <div key={node?.pointer} ref={form} className={styles.form}>
        <FormContext value={useSurroundings()}>
          {node && Form ? <Form node={node} /> : <PipelineForm />}
        </FormContext>
      </div>
    </section>
  );
}
