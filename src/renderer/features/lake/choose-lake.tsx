import { useState } from 'react';
import { call } from '../../api/client.ts';
import { refreshLake, useLake } from '../../api/lake-store.ts';
import { mayDiscardEdits, navigate } from '../../navigation/navigate.ts';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { toast } from '../../ui/toast.tsx';

async function openLake(path: string): Promise<void> {
  const lake = await call('lake.open', { path });
  await refreshLake();
  navigate({ screen: 'start' });
  toast({ title: 'Lake opened', description: lake.path });
}

function LakeDialog({ onClose }: { onClose: () => void }) {
  const [path, setPath] = useState(useLake.getState().info?.path ?? '');
  const submit = { label: 'Open lake', isDisabled: !path.trim(), run: () => openLake(path.trim()) };
  return (
    <Dialog title="Choose another lake" submit={submit} onClose={onClose}>
      <TextField
        label="Folder"
        description="If it holds no lake, Tarn makes one there. The present lake stays as it is."
        mono
        value={path}
        onChange={setPath}
      />
    </Dialog>
  );
}

/** A browser has no folder chooser that gives a path, so there it is typed. */
export async function chooseLake(): Promise<void> {
  if (!(await mayDiscardEdits())) return;
  if (useLake.getState().info?.host !== 'desktop')
    return openDialog((close) => <LakeDialog onClose={close} />);
  const path = await call('host.pick', { kind: 'folder' });
  if (path) await openLake(path);
}
