import { SquareTerminal, Table2 } from 'lucide-react';
import { useMemo } from 'react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import type { RowSource } from '../../../shared/view.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { Link } from '../../navigation/link.tsx';
import { navigate } from '../../navigation/navigate.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { fileName } from '../../ui/format.ts';
import { EmptyState, PageBody, PageHeader } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { DropPrompt } from '../add-files/drop-prompt.tsx';
import { hasRows } from '../pipeline/pipeline-state.tsx';
import { VersionsButton } from '../versions/versions-button.tsx';
import { sqlName } from './sql-name.ts';
import { TableView } from './table-view.tsx';

function QueryButton({ from }: { from: string }) {
  const open = () => navigate({ screen: 'console', sql: `SELECT *\nFROM ${from}\nLIMIT 1000` });
  return (
    <Button icon={SquareTerminal} onPress={open}>
      Query
    </Button>
  );
}

function NothingFetched({ slug }: { slug: string }) {
  return (
    <EmptyState icon={Table2} title="No rows yet" description="An import fills this table when it fetches.">
      <Button onPress={() => navigate({ screen: 'imports', slug })}>Go to the imports</Button>
    </EmptyState>
  );
}

function NothingWritten({ slug }: { slug: string }) {
  return (
    <EmptyState
      icon={Table2}
      title="No rows yet"
      description="The pipeline has rows, but none for this table so far."
    >
      <Button onPress={() => navigate({ screen: 'pipeline', slug })}>Open the pipeline</Button>
    </EmptyState>
  );
}

function NoRowsYet({ pipeline, isImported }: { pipeline: PipelineSummary; isImported?: boolean }) {
  if (isImported) return <NothingFetched slug={pipeline.slug} />;
  if (hasRows(pipeline)) return <NothingWritten slug={pipeline.slug} />;
  if (pipeline.sample || pipeline.sources.length === 0) {
    return (
      <EmptyState
        icon={Table2}
        title="No rows yet"
        description="Run the pipeline, and its rows appear here."
      />
    );
  }
  return (
    <PageBody>
      <DropPrompt pipeline={pipeline} />
    </PageBody>
  );
}

export function TableScreen({ slug, table }: Routes['table']) {
  const pipeline = usePipeline(slug);
  const summary = pipeline?.tables.find(({ id }) => id === table);
  const name = summary?.name ?? table;
  const source = useMemo((): RowSource => ({ kind: 'table', slug, table }), [slug, table]);
  return (
    <>
      <PageHeader
        title={name}
        parent={<Link to={{ screen: 'pipeline', slug }}>{pipeline?.name ?? slug}</Link>}
      >
        {typeof summary?.rows === 'number' && <VersionsButton slug={slug} table={table} />}
        <QueryButton from={sqlName(slug, table)} />
      </PageHeader>
      {pipeline && summary && !summary.rows ? (
        <NoRowsYet pipeline={pipeline} isImported={summary.isImported} />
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
  const title = fileName(path);
  return (
    <>
      <PageHeader title={title} detail={<span className="truncate">{path}</span>}>
        {data && <QueryButton from={sqlName(data.name)} />}
      </PageHeader>
      <Loaded query={opened}>{() => source && <TableView source={source} label={title} />}</Loaded>
    </>
  );
}
