import { FilePlus2, SquareTerminal, Table2 } from 'lucide-react';
import { useMemo } from 'react';
import { sqlName } from './sql-name.ts';
import type { RowSource } from '../../../shared/view.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { runCommand } from '../../commands/commands.ts';
import { Link } from '../../navigation/link.tsx';
import { navigate } from '../../navigation/navigate.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, PageHeader } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { TableView } from './table-view.tsx';

function QueryButton({ from }: { from: string }) {
  const open = () => navigate({ screen: 'console', sql: `SELECT *\nFROM ${from}\nLIMIT 1000` });
  return (
    <Button icon={SquareTerminal} onPress={open}>
      Query
    </Button>
  );
}

export function TableScreen({ slug, table }: Routes['table']) {
  const pipeline = usePipeline(slug);
  const summary = pipeline?.tables.find(({ id }) => id === table);
  const name = summary?.name ?? table;
  const source = useMemo((): RowSource => ({ kind: 'table', slug, table }), [slug, table]);
  const readsFiles = pipeline && !pipeline.sample && pipeline.sources.length > 0;
  return (
    <>
      <PageHeader
        title={name}
        parent={<Link to={{ screen: 'pipeline', slug }}>{pipeline?.name ?? slug}</Link>}
      >
        <QueryButton from={sqlName(slug, table)} />
      </PageHeader>
      {summary && !summary.rows ? (
        <EmptyState
          icon={Table2}
          title="No rows yet"
          description={
            readsFiles
              ? 'Drop a file on this window, or into the watched folder, and its rows appear here.'
              : 'Its rows appear here when the pipeline has run.'
          }
        >
          {readsFiles && (
            <Button variant="primary" icon={FilePlus2} onPress={() => runCommand('files.add')}>
              Add files
            </Button>
          )}
        </EmptyState>
      ) : (
        <TableView source={source} label={name} />
      )}
    </>
  );
}

export function ParquetScreen({ path }: Routes['parquet']) {
  const opened = useQuery('viewer.open', { path });
  const { data } = opened;
  const source = useMemo((): RowSource | undefined => data && { kind: 'file', name: data.name }, [data]);
  const title = path.split(/[\\/]/).findLast(Boolean) ?? path;
  return (
    <>
      <PageHeader title={title} detail={<span className="truncate">{path}</span>}>
        {data && <QueryButton from={sqlName(data.name)} />}
      </PageHeader>
      <Loaded query={opened}>{() => source && <TableView source={source} label={title} />}</Loaded>
    </>
  );
}
