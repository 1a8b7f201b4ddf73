import { PlugZap } from 'lucide-react';
import { useState } from 'react';
import { mirrorDraft, type MirrorObject, type MirrorSettings } from '../../../shared/mirror.ts';
import { call } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { NumberField, TextField } from '../../ui/field.tsx';
import { formatBytes } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import styles from './imports.module.css';
import { useTrial } from './use-trial.ts';

const OBJECTS_SHOWN = 5;

const COLUMNS: Column<MirrorObject>[] = [
  { header: 'First objects', cell: ({ key }) => key, grow: true },
  { header: 'Size', cell: ({ bytes }) => formatBytes(bytes), numeric: true },
];

type TextKey = Exclude<keyof MirrorSettings, 'poll_minutes'>;

export function MirrorDialog({ saved, onClose }: { saved: MirrorSettings | null; onClose: () => void }) {
  const [draft, setDraft] = useState<Partial<MirrorSettings>>(saved ?? {});
  const { data: settings, error } = mirrorDraft.safeParse(draft);
  const trial = useTrial((signal) => call('mirror.test', settings!, signal));

  const field = (key: TextKey) => ({
    value: draft[key] ?? '',
    onChange: (text: string) => setDraft({ ...draft, [key]: text || undefined }),
    error: draft[key] && error?.issues.find(({ path }) => path[0] === key)?.message,
  });

  return (
    <Dialog
      title="S3 mirror"
      size="md"
      onClose={onClose}
      submit={{ label: 'Save', isDisabled: !settings, run: () => call('mirror.save', settings!) }}
    >
      <div className={styles.pairs}>
        <TextField label="Bucket" {...field('bucket')} />
        <TextField label="Prefix" placeholder="The whole bucket" {...field('prefix')} />
        <TextField label="Endpoint" placeholder="Amazon S3" {...field('endpoint')} />
        <TextField label="Region" placeholder="us-east-1" {...field('region')} />
        <TextField label="Access key id" placeholder="None for a public bucket" {...field('access_key_id')} />
        <TextField
          label="Secret key"
          type={draft.secret_access_key?.startsWith('${') ? 'text' : 'password'}
          autoComplete="off"
          description="It goes to the keychain."
          {...field('secret_access_key')}
        />
        <TextField
          label="Pull into"
          placeholder="mirror"
          description="A folder of the lake, for a source to read."
          {...field('folder')}
        />
        <NumberField
          label="Minutes between polls"
          placeholder="Only by hand"
          minValue={1}
          value={draft.poll_minutes ?? NaN}
          onChange={(minutes) => setDraft({ ...draft, poll_minutes: minutes || undefined })}
        />
        <TextField
          label="Publish tables under"
          placeholder="Do not publish"
          description="A prefix of the bucket, such as warehouse/."
          {...field('publish_prefix')}
        />
      </div>
      <Row>
        <Button icon={PlugZap} isDisabled={!settings} isPending={trial.isRunning} onPress={trial.start}>
          Test connection
        </Button>
        <output className="muted">
          {trial.result &&
            (trial.result.length > 0 ? 'It works.' : 'It works, and nothing is under the prefix.')}
        </output>
      </Row>
      {trial.problem && <ProblemCard problem={trial.problem} />}
      {trial.result && trial.result.length > 0 && (
        <div className={styles.framed}>
          <Table
            label="First objects"
            columns={COLUMNS}
            rows={trial.result.slice(0, OBJECTS_SHOWN)}
            rowKey={({ key }) => key}
          />
        </div>
      )}
    </Dialog>
  );
}
