import { MousePointerClick } from 'lucide-react';
import type { RowOrigin } from '../../../../shared/api/viewer.ts';
import type { RowSource } from '../../../../shared/view.ts';
import { useQuery } from '../../../api/use-query.ts';
import { Link } from '../../../navigation/link.tsx';
import { formatCount } from '../../../ui/format.ts';
import { EmptyState } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { valueText } from '../grid/cell-text.ts';
import type { Viewed } from '../use-viewed-rows.ts';
import { useView } from '../view-store.ts';
import styles from './panels.module.css';

const NOT_TEXT = /\.(?:xlsx|parquet)$/i;

function RawLine({ file, line }: RowOrigin) {
  const { data, problem } = useQuery('files.lines', { file, from: line, count: 1 });
  if (problem) return <p className="muted">{problem.message}</p>;
  return <pre className={styles.raw}>{data?.lines[0] ?? ' '}</pre>;
}

function Origin({ source, place }: { source: RowSource; place: number }) {
  const query = useQuery('viewer.origin', { source, place }, ['tables.changed']);
  return (
    <section className={styles.section} aria-label="Came from" aria-busy={query.loading}>
      <h3>Came from</h3>
      <Loaded query={query}>
        {(origin) =>
          origin ? (
            <>
              <Link title={origin.file} to={{ screen: 'file', file: origin.file, line: String(origin.line) }}>
                {origin.file.split('/').at(-1)}, line {origin.line}
              </Link>
              {!NOT_TEXT.test(origin.file) && <RawLine {...origin} />}
            </>
          ) : (
            <p className="muted">No single line of a raw file is known for this row.</p>
          )
        }
      </Loaded>
    </section>
  );
}

export function RowDetails({ viewed: { source, view, feed } }: { viewed: Viewed }) {
  const row = useView((state) => state.focus?.row);
  const index = useView((state) => state.focus?.index ?? 0);
  if (!row) {
    return (
      <EmptyState
        icon={MousePointerClick}
        title="No row chosen"
        description="Click a row to see all of it, and where it came from."
      />
    );
  }
  return (
    <>
      {source.kind === 'table' && !view.grouping && row.place !== undefined && (
        <Origin source={source} place={row.place} />
      )}
      <section className={styles.section}>
        <h3>Row {formatCount(index + 1)}</h3>
        <dl className={styles.facts}>
          {feed.columns.map((column, at) => (
            <div key={column.name}>
              <dt>{column.name}</dt>
              <dd data-null={row.cells[at] === null}>{valueText(row.cells[at] ?? null, column)}</dd>
            </div>
          ))}
        </dl>
      </section>
    </>
  );
}
