import { FileUp } from 'lucide-react';
import { useState } from 'react';
import { Radio, RadioGroup } from 'react-aria-components';
import type { Proposal, ProposedColumn } from '../../../../shared/api/editor.ts';
import type { Template } from '../../../../shared/api/pipelines.ts';
import { freeName } from '../../../../shared/free-name.ts';
import { call } from '../../../api/client.ts';
import { useLake } from '../../../api/lake-store.ts';
import { useQuery } from '../../../api/use-query.ts';
import { runCommand } from '../../../commands/commands.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { TextField } from '../../../ui/field.tsx';
import { fileName, plural } from '../../../ui/format.ts';
import { ProblemCard } from '../../../ui/problem-card.tsx';
import { type Column, Table } from '../../../ui/table.tsx';
import { attempt } from '../../../ui/toast.tsx';
import { announceRun } from '../../runs/run-actions.ts';
import { FileWell } from './file-well.tsx';
import { openPipeline } from './open-pipeline.ts';
import styles from './pipelines.module.css';

const SPENDING = 'spending';
/** No template's id, since an id has no space. */
const OWN_COLUMNS = 'own columns';

const COLUMNS: Column<ProposedColumn>[] = [
  { header: 'Column', cell: ({ name }) => <code>{name}</code> },
  { header: 'Type', cell: ({ type }) => type },
  { header: 'Example', cell: ({ example }) => <span className="muted">{example}</span>, grow: true },
];

/** With a file, only the ways that can read it, the best first. */
function waysToStart(templates: Template[], proposal: Proposal | undefined): Template[] {
  if (!proposal) return templates;
  const own = {
    id: OWN_COLUMNS,
    name: 'The file as it is',
    description: `One table of its ${plural(proposal.columns.length, 'column')}, with a mapping to shape further.`,
  };
  return [
    ...templates.filter(({ id }) => id === SPENDING && proposal.isBankFile),
    ...(proposal.columns.length > 0 ? [own] : []),
  ];
}

async function create(way: string, name: string, path: string | undefined): Promise<void> {
  const { slug } = await (path && way === OWN_COLUMNS
    ? call('pipelines.createFromFile', { path, name })
    : call('pipelines.create', { template: way, name }));
  await openPipeline(slug, way === OWN_COLUMNS);
  if (!path) return;
  void attempt(async () =>
    announceRun((await call('files.add', { paths: [path], slug })).run, `1 file added to ${name}`),
  );
}

export function NewPipelineDialog({ path: dropped, onClose }: { path?: string; onClose: () => void }) {
  const [path, setPath] = useState(dropped);
  const [picked, pick] = useState<string>();
  const [typedName, setName] = useState<string>();
  const templates = useQuery('pipelines.templates', {});
  const proposal = useQuery('pipelines.propose', path ? { path } : null);
  const problem = proposal.problem ?? templates.problem;
  const ways = problem ? [] : waysToStart(templates.data ?? [], proposal.data);
  const way = ways.find(({ id }) => id === picked) ?? ways[0];
  const pipelines = useLake((lake) => lake.pipelines);
  // As they were when the dialog opened, or the name would change as the pipeline is made.
  const [taken] = useState(() => pipelines.map((pipeline) => pipeline.name));
  const offered = path && way?.id === OWN_COLUMNS ? fileName(path).replace(/\.\w+$/, '') : way?.name;
  const name = typedName ?? (offered ? freeName(offered, taken, ' ') : '');

  return (
    <Dialog
      title="New pipeline"
      size="md"
      onClose={onClose}
      submit={{
        label: 'Create',
        isDisabled: !way || proposal.loading || !name.trim(),
        run: () => create(way!.id, name, path),
      }}
    >
      <FileWell
        prompt="Drop a file here, and Tarn proposes a pipeline for it."
        path={path}
        onChoose={setPath}
      />
      {problem && <ProblemCard problem={problem} />}
      <RadioGroup aria-label="Start from" className={styles.ways} value={way?.id ?? null} onChange={pick}>
        {ways.map(({ id, name: title, description }) => (
          <Radio key={id} value={id} className={styles.way}>
            <strong>{title}</strong>
            <span className="muted">{description}</span>
          </Radio>
        ))}
      </RadioGroup>
      {way?.id === OWN_COLUMNS && (
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard has to be able to scroll it
        <section className={styles.columns} aria-label="Proposal" tabIndex={0}>
          <Table
            label="Proposed columns"
            columns={COLUMNS}
            rows={proposal.data!.columns}
            rowKey={(_, index) => index}
          />
        </section>
      )}
      <TextField label="Name" value={name} onChange={setName} />
      {!path && (
        <div>
          <Button
            size="sm"
            variant="ghost"
            icon={FileUp}
            onPress={() => {
              onClose();
              runCommand('pipeline.import');
            }}
          >
            Import a pipeline…
          </Button>
        </div>
      )}
    </Dialog>
  );
}
