import { useState } from 'react';
import type { PipelineSummary } from '../../../../shared/api/pipelines.ts';
import { call } from '../../../api/client.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { TextField } from '../../../ui/field.tsx';
import { openPipeline } from './open-pipeline.ts';

interface NameDialogProps {
  title: string;
  action: string;
  help: string;
  proposed: string;
  run: (name: string) => Promise<void>;
  onClose: () => void;
}

function NameDialog({ title, action, help, proposed, run, onClose }: NameDialogProps) {
  const [name, setName] = useState(proposed);
  return (
    <Dialog
      title={title}
      onClose={onClose}
      submit={{ label: action, isDisabled: !name.trim(), run: () => run(name) }}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is the dialog's only field */}
      <TextField label="Name" description={help} value={name} onChange={setName} autoFocus />
    </Dialog>
  );
}

interface PipelineDialogProps {
  pipeline: PipelineSummary;
  onClose: () => void;
}

export function RenameDialog({ pipeline: { slug, name: present }, onClose }: PipelineDialogProps) {
  return (
    <NameDialog
      title={`Rename ${present}`}
      action="Rename"
      help={`Its folder, and the name that queries use, stay ${slug}.`}
      proposed={present}
      run={(name) => call('pipelines.rename', { slug, name })}
      onClose={onClose}
    />
  );
}

export function DuplicateDialog({ pipeline: { slug, name: present }, onClose }: PipelineDialogProps) {
  return (
    <NameDialog
      title={`Duplicate ${present}`}
      action="Duplicate"
      help="The copy reads the same folders, and writes tables of its own."
      proposed={`${present} copy`}
      run={async (name) => openPipeline((await call('pipelines.duplicate', { slug, name })).slug)}
      onClose={onClose}
    />
  );
}
