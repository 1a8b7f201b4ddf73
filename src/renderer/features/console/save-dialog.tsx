import { useState } from 'react';
import { queryName } from '../../../shared/api/queries.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';

interface SaveDialogProps {
  onSave: (name: string) => Promise<void>;
  onClose: () => void;
}

export function SaveDialog({ onSave, onClose }: SaveDialogProps) {
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const error = queryName.safeParse(name).error?.issues[0]?.message;
  return (
    <Dialog
      title="Save query"
      submit={{ label: 'Save', isDisabled: !!error, run: () => onSave(name) }}
      onClose={onClose}
    >
      <TextField
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog opens to have this typed
        autoFocus
        label="Name"
        description="It is kept as a plain .sql file in the lake's queries folder."
        error={name ? error : undefined}
        value={typed}
        onChange={setTyped}
      />
    </Dialog>
  );
}
