import { FilePlus2, Files, SearchX } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { FileState, RawFile } from '../../../shared/api/files.ts';
import { pipelineName, useLake } from '../../api/lake-store.ts';
import { useQuery } from '../../api/use-query.ts';
import { Link } from '../../navigation/link.tsx';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { SearchField } from '../../ui/field.tsx';
import { formatBytes, formatCount, plural } from '../../ui/format.ts';
import { EmptyState, PageHeader, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { FilterSelect } from '../../ui/select.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { TimeAgo } from '../../ui/time-ago.tsx';
import { chooseFiles } from '../add-files/add-files.tsx';
import { FILE_EVENTS, FILE_STATES, FileStateBadge, splitPath, urgencyOf } from './file-state.tsx';

const PAGE_SIZE = 100;

function FileName({ file }: { file: string }) {
  const { folder, name } = splitPath(file);
  return (
    <span className="muted" title={file}>
      <Link to={{ screen: 'file', file }} style={{ color: 'var(--text)' }}>
        {name}
      </Link>
      &ensp;{folder}
    </span>
  );
}

function rowsKept({ uses }: RawFile): string {
  const most = Math.max(...uses.map(({ rows }) => rows));
  return most > 0 ? formatCount(most) : '–';
}

const COLUMNS: Column<RawFile>[] = [
  { header: 'File', grow: true, cell: ({ file }) => <FileName file={file} /> },
  { header: 'State', cell: (file) => <FileStateBadge file={file} /> },
  {
    header: 'Read by',
    cell: ({ uses }) => [...new Set(uses.map(({ slug }) => pipelineName(slug)))].join(', '),
  },
  {
    header: 'Rows kept',
    numeric: true,
    optional: true,
    cell: rowsKept,
  },
  { header: 'Size', numeric: true, optional: true, cell: ({ bytes }) => formatBytes(bytes) },
  { header: 'Changed', numeric: true, optional: true, cell: ({ modified }) => <TimeAgo time={modified} /> },
];

interface Filters {
  slug?: string;
  state?: FileState;
}

function matching(files: readonly RawFile[], search: string, { slug, state }: Filters): RawFile[] {
  const text = search.trim().toLowerCase();
  return files.filter(
    ({ file, uses }) =>
      file.toLowerCase().includes(text) &&
      uses.some((use) => (!slug || use.slug === slug) && (!state || use.state === state)),
  );
}

/** Lists what needs attention first. */
function FileList({ files, search }: { files: RawFile[]; search: string }) {
  const pipelines = useLake((lake) => lake.pipelines);
  const [view, setView] = useState<Filters & { offset: number }>({ offset: 0 });
  const sorted = useMemo(() => files.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)), [files]);
  const found = matching(sorted, search, view);
  const offset = view.offset < found.length ? view.offset : 0;
  const page = found.slice(offset, offset + PAGE_SIZE);

  function show(filters: Filters, text = search) {
    setView({ ...view, ...filters, offset: 0 });
    navigate({ screen: 'files', search: text || undefined }, { replace: true });
  }

  return (
    <>
      <Toolbar label="Filters">
        <SearchField label="Search paths" value={search} onChange={(text) => show({}, text)} />
        <FilterSelect
          label="State"
          options={FILE_STATES}
          value={view.state}
          onChange={(state) => show({ state })}
        />
        <FilterSelect
          label="Pipeline"
          options={pipelines.map(({ slug, name }) => ({ id: slug, label: name }))}
          value={view.slug}
          onChange={(slug) => show({ slug })}
        />
        <Spacer />
        <Pager
          offset={offset}
          pageSize={PAGE_SIZE}
          shown={page.length}
          total={found.length}
          hasMore={offset + PAGE_SIZE < found.length}
          onChange={(next) => setView({ ...view, offset: next })}
        />
      </Toolbar>
      {page.length > 0 ? (
        <Table key={offset} label="Files" linked columns={COLUMNS} rows={page} rowKey={({ file }) => file} />
      ) : (
        <EmptyState icon={SearchX} title="No file matches" description="Loosen a filter to see more.">
          <Button onPress={() => show({ slug: undefined, state: undefined }, '')}>Clear filters</Button>
        </EmptyState>
      )}
    </>
  );
}

export function FilesScreen({ search = '' }: { search?: string }) {
  const query = useQuery('files.list', {}, FILE_EVENTS);
  const bytes = query.data?.reduce((sum, file) => sum + file.bytes, 0);
  return (
    <>
      <PageHeader
        title="Files"
        detail={query.data && bytes ? `${plural(query.data.length, 'file')}, ${formatBytes(bytes)}` : null}
      >
        <Button icon={FilePlus2} onPress={chooseFiles}>
          Add files
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {(files) =>
          files.length > 0 ? (
            <FileList files={files} search={search} />
          ) : (
            <EmptyState
              icon={Files}
              title="No files yet"
              description="Drop a file anywhere on this window, or save one in a pipeline's watched folder."
            />
          )
        }
      </Loaded>
    </>
  );
}
