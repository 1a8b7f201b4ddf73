import { useState } from 'react';
import { PANEL_COLUMNS, PANEL_TYPES, type PanelType } from '../../../shared/dashboard.ts';
import { call } from '../../api/client.ts';
import { useLake } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { ComboBox, Select } from '../../ui/select.tsx';
import { toast } from '../../ui/toast.tsx';
import { ownDashboards } from '../spending/is-spending.ts';

const TYPE_NAMES: Record<PanelType, string> = {
  number: 'Number',
  bar: 'Bars',
  line: 'Lines',
  share: 'Shares',
  flow: 'Flow',
  table: 'Table',
};

const TYPES = PANEL_TYPES.map((id) => ({
  id,
  label: TYPE_NAMES[id],
  description: `Takes ${PANEL_COLUMNS[id].words}`,
}));

export function AddPanelDialog({
  sql,
  title: named = '',
  onClose,
}: {
  sql: string;
  title?: string;
  onClose: () => void;
}) {
  const { pipelines } = useLake();
  const words = new Set(sql.toLowerCase().split(/[^\w-]+/));
  const likeliest =
    pipelines.find((one) => words.has(one.slug.toLowerCase())) ??
    pipelines.find(({ tables }) => tables.some(({ id }) => words.has(id.toLowerCase()))) ??
    pipelines[0];
  const [slug = likeliest?.slug, setSlug] = useState<string>();
  const [title, setTitle] = useState(named);
  const [type, setType] = useState<PanelType>('table');
  const existing = useQuery('dashboards.list', slug ? { slug } : null).data ?? [];
  const [name = existing[0]?.name ?? 'My dashboard', setName] = useState<string>();

  async function add(into: string) {
    const { id } = await call('dashboards.addPanel', { slug: into, name, panel: { type, title, sql } });
    const show = () => {
      const pipeline = useLake.getState().pipelines.find((one) => one.slug === into);
      const isHome = pipeline?.dashboards.includes(id) && !ownDashboards(pipeline).includes(id);
      navigate(isHome ? { screen: 'spending', slug: into } : { screen: 'dashboards', slug: into, id });
    };
    toast({ title: `Added to ${name.trim()}`, action: { label: 'Show', run: show } });
  }

  return (
    <Dialog
      title="Add to dashboard"
      submit={{
        label: 'Add panel',
        isDisabled: !slug || !title.trim() || !name.trim(),
        run: () => add(slug!),
      }}
      onClose={onClose}
    >
      <TextField label="Title" value={title} onChange={setTitle} />
      <Select label="Show as" options={TYPES} value={type} onChange={setType} />
      <Select
        label="Pipeline"
        options={pipelines.map((one) => ({ id: one.slug, label: one.name }))}
        value={slug ?? null}
        onChange={setSlug}
      />
      <ComboBox
        label="Dashboard"
        description="A new name makes a new dashboard."
        suggestions={existing.map((one) => one.name)}
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}
