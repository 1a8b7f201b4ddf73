import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { call } from '../../api/client.ts';
import { useLake } from '../../api/lake-store.ts';
import { bridge } from '../../bridge/index.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { Row } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toast.tsx';

function PathDialog({ onClose }: { onClose: () => void }) {
  const [path, setPath] = useState('');
  async function open(chosen: string) {
    await call('viewer.open', { path: chosen });
    navigate({ screen: 'parquet', path: chosen });
    onClose();
  }
  return (
    <Dialog
      title="Open Parquet"
      submit={{ label: 'Open', isDisabled: !path.trim(), run: () => open(path.trim()) }}
      onClose={onClose}
    >
      <TextField
        label="Path of a file or a folder"
        description="A folder's files, Hive partitions included, open as one table. Nothing is changed or added to the lake."
        mono
        value={path}
        onChange={setPath}
      />
      <Row>
        <FileTrigger
          acceptedFileTypes={['.parquet']}
          onSelect={(files) => void attempt(async () => files?.[0] && open(await bridge.pathOf(files[0])))}
        >
          <Button>Choose a file…</Button>
        </FileTrigger>
      </Row>
    </Dialog>
  );
}

/** A browser has no chooser that gives a path, so there it is typed. */
export async function openParquet(kind: 'file' | 'folder'): Promise<void> {
  if (useLake.getState().info?.host !== 'desktop')
    return openDialog((close) => <PathDialog onClose={close} />);
  const path = await call('host.pick', { kind });
  if (path) navigate({ screen: 'parquet', path });
}
