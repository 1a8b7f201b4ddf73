import { PREVIEW_ROWS, type PreviewTarget } from '../../../../shared/api/editor.ts';
import { describePlace } from '../../../../shared/problem.ts';
import { useQuery } from '../../../api/use-query.ts';
import { plural } from '../../../ui/format.ts';
import { Spacer } from '../../../ui/layout.tsx';
import { Skeleton } from '../../../ui/loading.tsx';
import { PaneBoundary } from '../../../ui/pane-boundary.tsx';
import { lazyNamed } from '../../feature.ts';
import { useEditor } from '../editor-context.ts';
import { explain } from '../form/form-context.ts';
import styles from './preview.module.css';
import { targetAt } from './target.ts';

// The grid's code loads while the first rows are worked out, and holds up neither them nor the forms.
const gridCode = import('../../viewer/result-grid.tsx');
const ResultGrid = lazyNamed(() => gridCode, 'ResultGrid');

const NO_ROWS: Record<PreviewTarget['kind'], string> = {
  source: 'No rows yet. Drop a file on the window to add it to this source.',
  mapping: 'No rows. Its source has none yet, or its filter keeps none of the first ones.',
  promotion: 'No rows come through to here.',
  import: 'No rows. A preview shows the last fetch, so run the pipeline first.',
};

function describe({ kind, id, steps }: PreviewTarget, rows: number | undefined): string {
  const count =
    rows === undefined ? 'Rows' : rows < PREVIEW_ROWS ? plural(rows, 'row') : `The first ${rows} rows`;
  return `${count} of the ${kind} ${id}${steps ? `, after step ${steps}` : ''}`;
}

function Rows({ target }: { target: PreviewTarget }) {
  const { slug, text } = useEditor();
  const { data, problem, loading } = useQuery('preview.rows', { slug, text, target }, [
    'tables.changed',
    'run.changed',
  ]);
  // A mistake in the config is shown where it is made, and the last rows stay meanwhile.
  const isWaiting = problem?.code.startsWith('config') && data !== undefined;
  const trouble = isWaiting ? undefined : (problem ?? data?.problems[0]);
  const place = trouble && describePlace({ ...trouble, path: undefined });
  return (
    <>
      <header className={styles.header}>
        <h2>Preview</h2>
        <span className="muted truncate">
          {problem && data ? 'The last rows that could be worked out' : describe(target, data?.rows)}
        </span>
        <Spacer />
        <span className="muted truncate">From the start of the input</span>
      </header>
      {trouble && (
        <output className={styles.trouble} data-tone="warning">
          {place && `${place}: `}
          {explain(trouble)}
        </output>
      )}
      <div className={styles.rows} aria-busy={loading} data-stale={problem !== undefined}>
        <PaneBoundary>
          {data && data.rows > 0 && <ResultGrid page={data.page} label="Preview" />}
          {data?.rows === 0 && <p className={styles.empty}>{NO_ROWS[target.kind]}</p>}
          {!data && !problem && <Skeleton />}
        </PaneBoundary>
      </div>
    </>
  );
}

export function PreviewPane() {
  const { config, pointer } = useEditor();
  const target = targetAt(config, pointer);
  return (
    <section aria-label="Live preview" className={styles.preview}>
      {target ? (
        <Rows key={target.kind} target={target} />
      ) : (
        <p className={styles.empty}>
          Select a source, a mapping, a promotion or an import to see its rows as you edit.
        </p>
      )}
    </section>
  );
}
