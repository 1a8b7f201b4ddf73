import { Ellipsis, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import type { MirrorStatus } from '../../../shared/api/mirror.ts';
import { describeMirroring, type MirrorSettings } from '../../../shared/mirror.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirm, openDialog } from '../../ui/dialog.tsx';
import { Card, Stack } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Menu } from '../../ui/menu.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { Facts, When } from './facts.tsx';
import { MirrorDialog } from './mirror-dialog.tsx';
import { useTrial } from './use-trial.ts';

const PROBLEMS_SHOWN = 5;

const edit = (saved: MirrorSettings | null) =>
  openDialog((close) => <MirrorDialog saved={saved} onClose={close} />);

async function remove(): Promise<void> {
  const agreed = await confirm({
    title: 'Remove the mirror?',
    message: 'The files that it brought stay in the lake, and nothing in the bucket changes.',
    action: 'Remove mirror',
  });
  if (agreed) await call('mirror.remove', {});
}

function Status({ settings, problem, last, nextPoll }: MirrorStatus) {
  if (problem) return <ProblemCard problem={problem} />;
  if (!settings) return <p className="muted">No bucket is mirrored. Any S3-compatible service will do.</p>;
  return (
    <Stack>
      <Facts
        facts={{
          Bucket: `${settings.bucket}/${settings.prefix}`,
          'Pulls into': settings.folder,
          'Publishes under': settings.publish_prefix ?? 'Not publishing',
          'Next poll': nextPoll ? <When time={nextPoll} /> : 'Only by hand',
        }}
      />
      <output className="muted">
        {last ? (
          <>
            Last synchronised <When time={last.at} />: {describeMirroring(last)}.
          </>
        ) : (
          'Not synchronised yet.'
        )}
      </output>
      {last?.problems.slice(0, PROBLEMS_SHOWN).map((one, index) => (
        <ProblemCard key={index} tone="warning" problem={one} />
      ))}
    </Stack>
  );
}

export function MirrorCard() {
  const query = useQuery('mirror.status', {}, ['mirror.changed']);
  const sync = useTrial((signal) => call('mirror.sync', {}, signal));
  const settings = query.data?.settings;
  const actions = settings ? (
    <>
      {sync.isRunning && <Button onPress={sync.cancel}>Cancel</Button>}
      <Button icon={RefreshCw} isPending={sync.isRunning} onPress={sync.start}>
        Sync now
      </Button>
      <Menu
        actions={[
          { id: 'edit', title: 'Edit…', icon: Pencil, run: () => edit(settings) },
          { id: 'remove', title: 'Remove…', icon: Trash2, danger: true, run: remove },
        ]}
      >
        <IconButton icon={Ellipsis} label="More for the mirror" />
      </Menu>
    </>
  ) : (
    <Button isDisabled={!query.data} onPress={() => edit(null)}>
      Set up mirror
    </Button>
  );
  return (
    <Card
      title="S3 mirror"
      description="Pulls new objects from a bucket like dropped files, and can publish your tables back."
      actions={actions}
    >
      <Stack>
        <Loaded query={query}>{(status) => <Status {...status} />}</Loaded>
        {sync.problem && <ProblemCard problem={sync.problem} />}
      </Stack>
    </Card>
  );
}
