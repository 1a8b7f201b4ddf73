import type { TableVersion } from '../../../shared/api/versions.ts';
import { describeVersion } from '../../../shared/version-words.ts';
import { call } from '../../api/client.ts';
import { pipelineName } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { Link } from '../../navigation/link.tsx';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { confirm, Dialog } from '../../ui/dialog.tsx';
import { formatCount, formatDateTime, plural } from '../../ui/format.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { attempt, toast } from '../../ui/toast.tsx';

interface VersionsDialogProps {
  slug: string;
  table: string;
  onClose: () => void;
}

const FACTS: Column<TableVersion>[] = [
  { header: 'Version', numeric: true, cell: ({ version }) => version },
  {
    header: 'Committed',
    cell: ({ run, committed_at }) => (
      <Link to={{ screen: 'run', id: run }}>{formatDateTime(committed_at)}</Link>
    ),
  },
  { header: 'Rows', numeric: true, cell: ({ rows }) => formatCount(rows) },
  { header: 'Change', numeric: true, cell: (one) => describeVersion(one).rows },
  {
    header: 'Partitions',
    numeric: true,
    optional: true,
    cell: (one) => (
      <span title={describeVersion(one).partitions}>{one.change?.partitions.length || null}</span>
    ),
  },
  {
    header: 'Files',
    grow: true,
    cell: (one) => <span title={describeVersion(one).cause}>{describeVersion(one).cause}</span>,
  },
];

const factsOf = (versions: TableVersion[]) =>
  FACTS.filter(
    ({ header }) => header !== 'Partitions' || versions.some(({ change }) => change?.partitions.length),
  );

export function VersionsDialog({ slug, table, onClose }: VersionsDialogProps) {
  const versions = useQuery('versions.list', { slug, table }, ['tables.changed']);

  async function restore({ version, rows }: TableVersion) {
    const question = {
      title: `Restore version ${version}?`,
      message: `The table goes back to those ${plural(rows, 'row')}, as a new version. ${pipelineName(slug)} is then paused, so that no run undoes it.`,
      action: 'Restore and pause',
    };
    if (!(await confirm(question))) return;
    await call('versions.restore', { slug, table, version });
    onClose();
    toast({ title: `Version ${version} is restored`, tone: 'success' });
  }

  const action: Column<TableVersion> = {
    header: 'Restore',
    hideHeader: true,
    numeric: true,
    cell: (one) => {
      if (one === versions.data?.[0]) return <Badge tone="accent">Current</Badge>;
      if (!one.restorable) return <Badge tone="warning">Files lost</Badge>;
      return (
        <Button
          size="sm"
          aria-label={`Restore version ${one.version}`}
          onPress={() => attempt(() => restore(one))}
        >
          Restore
        </Button>
      );
    },
  };

  return (
    <Dialog title="Versions" size="lg" onClose={onClose}>
      <p className="muted">Each run that changes the table makes a version, and the last ten are kept.</p>
      <Loaded query={versions}>
        {(rows) => (
          <Table
            label="Versions"
            columns={[...factsOf(rows), action]}
            rows={rows}
            rowKey={({ version }) => version}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
