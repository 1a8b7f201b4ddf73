import { useState } from 'react';
import type { StatementSummary } from '../../../shared/api/statements.ts';
import { call } from '../../api/client.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { Stack } from '../../ui/layout.tsx';
import { ComboBox, Select } from '../../ui/select.tsx';
import { Checkbox } from '../../ui/toggle.tsx';
import { announce, formatDays } from './use-statements.ts';

export interface AccountDialogProps {
  target: { slug: string; source: string; account: string };
  /** The names of the source's other accounts. */
  others: string[];
  statements: StatementSummary[];
  onClose: () => void;
}

export function RenameDialog({ target, onClose }: AccountDialogProps) {
  const [name, setName] = useState(target.account);
  const run = async () => announce(`Renamed to ${name}`, await call('accounts.rename', { ...target, name }));
  return (
    <Dialog
      title="Rename account"
      submit={{ label: 'Rename', run, isDisabled: !name.trim() }}
      onClose={onClose}
    >
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog's only field */}
      <TextField label="Name" value={name} onChange={setName} autoFocus />
    </Dialog>
  );
}

export function MergeDialog({ target, others, onClose }: AccountDialogProps) {
  const [into, setInto] = useState(others[0]!);
  const run = async () => announce(`Merged into ${into}`, await call('accounts.merge', { ...target, into }));
  return (
    <Dialog title={`Merge ${target.account}`} submit={{ label: 'Merge', run }} onClose={onClose}>
      <Select
        label="Into"
        description="A transaction that both have will count once. You can split them again."
        options={others.map((name) => ({ id: name, label: name }))}
        value={into}
        onChange={setInto}
      />
    </Dialog>
  );
}

export function SplitDialog({ target, others, statements, onClose }: AccountDialogProps) {
  const [name, setName] = useState('');
  const [moving, setMoving] = useState<string[]>([]);
  const run = async () =>
    announce(`Moved to ${name}`, await call('accounts.split', { ...target, name, statements: moving }));
  const isDisabled = moving.length === 0 || !name.trim();
  return (
    <Dialog
      title={`Split ${target.account}`}
      size="md"
      submit={{ label: 'Move', run, isDisabled }}
      onClose={onClose}
    >
      <p className="muted">Choose the statements that belong to another account.</p>
      <Stack gap={2}>
        {statements.map(({ id, name: file, days }) => (
          <Checkbox
            key={id}
            isSelected={moving.includes(id)}
            onChange={(isSelected) =>
              setMoving(isSelected ? [...moving, id] : moving.filter((other) => other !== id))
            }
          >
            {file} <span className="muted figures">{days && formatDays(days)}</span>
          </Checkbox>
        ))}
      </Stack>
      <ComboBox
        label="Move to"
        placeholder="A new or existing account"
        suggestions={others}
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}
