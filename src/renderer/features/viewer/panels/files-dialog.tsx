import { useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { FileLayout, StoredFile } from '../../../../shared/api/viewer.ts';
import type { RowSource } from '../../../../shared/view.ts';
import { useQuery } from '../../../api/use-query.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { formatBytes, formatCount, plural } from '../../../ui/format.ts';
import { Card, Stats } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { type Column, Table } from '../../../ui/table.tsx';
import styles from './panels.module.css';

const MOST_LISTED = 1000;

const partitionOf = ({ path }: StoredFile) => path.slice(0, Math.max(0, path.lastIndexOf('/')));

const COLUMN_COLUMNS: Column<FileLayout['columns'][number]>[] = [
  { header: 'Column', cell: ({ name }) => name, grow: true },
  { header: 'Stored as', cell: ({ type }) => type.toLowerCase(), optional: true },
  { header: 'Encodings', cell: ({ encodings }) => encodings.toLowerCase() },
  { header: 'Compression', cell: ({ compression }) => compression.toLowerCase() },
  { header: 'Size', cell: ({ bytes }) => formatBytes(bytes), numeric: true },
  { header: 'Unpacked', cell: ({ rawBytes }) => formatBytes(rawBytes), numeric: true, optional: true },
];

const GROUP_COLUMNS: Column<FileLayout['rowGroups'][number] & { number: number }>[] = [
  { header: 'Row group', cell: ({ number }) => number, grow: true },
  { header: 'Rows', cell: ({ rows }) => formatCount(rows), numeric: true },
  { header: 'Size', cell: ({ bytes }) => formatBytes(bytes), numeric: true },
];

function Listing<Row>(props: { label: string; note?: string; columns: Column<Row>[]; rows: Row[] }) {
  const { label, note, columns, rows } = props;
  const cut = rows.length > MOST_LISTED ? `The first ${formatCount(MOST_LISTED)}` : undefined;
  return (
    <Card flush title={label} description={cut ?? note}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- what scrolls has to take the keyboard */}
      <div className={styles.listing} tabIndex={0}>
        <Table
          label={label}
          columns={columns}
          rows={rows.slice(0, MOST_LISTED)}
          rowKey={(_, index) => index}
        />
      </div>
    </Card>
  );
}

function FileDetails({ source, file }: { source: RowSource; file: StoredFile }) {
  return (
    <Loaded query={useQuery('viewer.layout', { source, path: file.path })}>
      {({ columns, rowGroups }) => (
        <>
          <Listing
            label="Columns"
            note={`${file.path}, written by ${file.writtenBy || 'an unnamed program'}`}
            columns={COLUMN_COLUMNS}
            rows={columns}
          />
          <Listing
            label="Row groups"
            columns={GROUP_COLUMNS}
            rows={rowGroups.map((group, index) => ({ ...group, number: index + 1 }))}
          />
        </>
      )}
    </Loaded>
  );
}

function Files({ source, files }: { source: RowSource; files: StoredFile[] }) {
  const [chosenPath, choose] = useState<string>();
  const chosen = files.find(({ path }) => path === chosenPath) ?? files[0];
  const sum = (key: 'rows' | 'bytes' | 'rowGroups') => files.reduce((total, file) => total + file[key], 0);
  const partitions = new Set(files.map(partitionOf).filter(Boolean)).size;
  const columns: Column<StoredFile>[] = [
    {
      header: 'File',
      grow: true,
      cell: (file) => (
        <AriaButton className={styles.file} aria-pressed={file === chosen} onPress={() => choose(file.path)}>
          {file.path}
        </AriaButton>
      ),
    },
    { header: 'Rows', cell: ({ rows }) => formatCount(rows), numeric: true },
    { header: 'Row groups', cell: ({ rowGroups }) => formatCount(rowGroups), numeric: true },
    { header: 'Size', cell: ({ bytes }) => formatBytes(bytes), numeric: true },
  ];
  return (
    <div className={styles.files}>
      <Stats
        stats={[
          { label: 'Rows', value: formatCount(sum('rows')), note: plural(sum('rowGroups'), 'row group') },
          { label: 'Size', value: formatBytes(sum('bytes')), note: plural(files.length, 'file') },
          { label: 'Partitions', value: partitions > 0 ? formatCount(partitions) : 'None' },
        ]}
      />
      {chosen && <Listing label="Files" columns={columns} rows={files} />}
      {chosen && <FileDetails source={source} file={chosen} />}
    </div>
  );
}

/** How a table is stored: its partitions and files, and one file's columns and row groups. */
export function FilesDialog({ source, onClose }: { source: RowSource; onClose: () => void }) {
  const query = useQuery('viewer.files', { source }, ['tables.changed']);
  return (
    <Dialog title="Parquet files" size="lg" onClose={onClose}>
      <Loaded query={query}>{(files) => <Files source={source} files={files} />}</Loaded>
    </Dialog>
  );
}
