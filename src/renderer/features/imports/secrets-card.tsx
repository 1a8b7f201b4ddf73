import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { SecretInfo } from '../../../shared/api/secrets.ts';
import { secretName } from '../../../shared/config/secrets.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirm, Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { Card, Stack } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { attempt } from '../../ui/toast.tsx';
import styles from './imports.module.css';

const SOURCES = {
  keychain: <Badge tone="success">In the keychain</Badge>,
  environment: <Badge tone="accent">From the environment</Badge>,
  missing: <Badge tone="warning">Not set</Badge>,
};

function SecretDialog({ secret, onClose }: { secret?: SecretInfo; onClose: () => void }) {
  const [name, setName] = useState(secret?.name ?? '');
  const [host, setHost] = useState(secret?.host ?? '');
  const [value, setValue] = useState('');
  const nameError = secretName.safeParse(name).error?.issues[0]?.message;
  return (
    <Dialog
      title={secret ? `Set ${secret.name}` : 'Add a secret'}
      onClose={onClose}
      submit={{
        label: 'Store in the keychain',
        isDisabled: nameError !== undefined || value === '',
        run: () => call('secrets.set', { name, host, value }),
      }}
    >
      {!secret && (
        <TextField
          label="Name"
          mono
          placeholder="API_TOKEN"
          value={name}
          onChange={setName}
          error={name === '' ? undefined : nameError}
        />
      )}
      <TextField label="Value" type="password" autoComplete="off" value={value} onChange={setValue} />
      <TextField
        label="Host"
        placeholder="api.example.com"
        description="The secret is sent to this host and no other."
        value={host}
        onChange={setHost}
      />
    </Dialog>
  );
}

const edit = (secret?: SecretInfo) => openDialog((close) => <SecretDialog secret={secret} onClose={close} />);

async function remove({ name }: SecretInfo): Promise<void> {
  const agreed = await confirm({
    title: `Remove ${name}?`,
    message: 'Whatever uses it, in any lake on this machine, fails until it is set again.',
    action: 'Remove secret',
  });
  if (agreed) await call('secrets.remove', { name });
}

const columnsFor = (canStore: boolean): Column<SecretInfo>[] => [
  { header: 'Name', cell: ({ name }) => <code>{name}</code> },
  { header: 'Status', cell: ({ from }) => SOURCES[from] },
  { header: 'Host', cell: ({ host }) => host, optional: true },
  { header: 'Used by', cell: ({ usedBy }) => <span className="muted">{usedBy.join(', ')}</span>, grow: true },
  {
    header: 'Actions',
    hideHeader: true,
    cell: (secret) => (
      <div className={styles.actions}>
        {canStore && secret.from !== 'environment' && (
          <IconButton size="sm" icon={Pencil} label={`Set ${secret.name}`} onPress={() => edit(secret)} />
        )}
        {secret.from === 'keychain' && (
          <IconButton
            size="sm"
            icon={Trash2}
            label={`Remove ${secret.name}`}
            onPress={() => attempt(() => remove(secret))}
          />
        )}
      </div>
    ),
  },
];

export function SecretsCard() {
  const query = useQuery('secrets.list', {}, ['secrets.changed', 'pipeline.changed', 'mirror.changed']);
  return (
    <Card
      title="Secrets"
      description="Passwords and tokens stay in the system keychain, never in the lake."
      actions={
        <Button icon={Plus} isDisabled={query.data?.keychain !== null} onPress={() => edit()}>
          Add secret
        </Button>
      }
    >
      <Loaded query={query}>
        {({ secrets, keychain }) => (
          <Stack>
            {keychain && <ProblemCard tone="neutral" problem={keychain} />}
            {secrets.length > 0 && (
              <div className={styles.framed}>
                <Table
                  label="Secrets"
                  columns={columnsFor(!keychain)}
                  rows={secrets}
                  rowKey={({ name }) => name}
                />
              </div>
            )}
            {secrets.length === 0 && !keychain && (
              <p className="muted">
                None yet. Add one here and write <code>{'${secret:NAME}'}</code> in an import, or type a
                password into an import and Tarn moves it here.
              </p>
            )}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}
