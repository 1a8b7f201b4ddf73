import { FileText } from 'lucide-react';
import { useState } from 'react';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { NumberField } from '../../ui/field.tsx';
import { EmptyState, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager } from '../../ui/pager.tsx';
import { FILE_EVENTS } from './file-state.tsx';
import styles from './files.module.css';

const PAGE_SIZE = 500;

const scrollTo = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'center' });

interface RawTextProps {
  file: string;
  /** The line to open at. */
  line: number | undefined;
  faultyLines: readonly number[];
}

function Lines({
  from,
  lines,
  line,
  faultyLines,
}: Omit<RawTextProps, 'file'> & { from: number; lines: string[] }) {
  if (lines.length === 0) {
    const description = from === 1 ? 'The file is empty.' : 'The file ends before this line.';
    return <EmptyState icon={FileText} title="No lines here" description={description} />;
  }
  if (lines.some((text) => text.includes('\0'))) {
    return (
      <EmptyState
        icon={FileText}
        title="Not a text file"
        description="Open it in the program that made it."
      />
    );
  }
  const toneOf = (number: number) =>
    faultyLines.includes(number) ? 'warning' : number === line ? 'accent' : undefined;
  const region = { 'aria-label': 'Raw text', tabIndex: 0 };
  return (
    <section {...region} className={styles.text}>
      <div>
        {lines.map((text, index) => {
          const number = from + index;
          const target = number === line ? { ref: scrollTo, 'aria-current': true } : {};
          return (
            <p key={number} {...target} data-tone={toneOf(number)}>
              <span>{number}</span>
              {text}
            </p>
          );
        })}
      </div>
    </section>
  );
}

export function RawText({ file, line, faultyLines }: RawTextProps) {
  const [offset, setOffset] = useState(Math.floor(((line ?? 1) - 1) / PAGE_SIZE) * PAGE_SIZE);
  const query = useQuery('files.lines', { file, from: offset + 1, count: PAGE_SIZE }, FILE_EVENTS);

  return (
    <>
      <Toolbar label="Lines">
        <span className="muted">Go to line</span>
        <NumberField
          label="Go to line"
          hideLabel
          minValue={1}
          step={1}
          value={line ?? Number.NaN}
          onChange={(next) =>
            navigate({ screen: 'file', file, line: next ? String(next) : undefined }, { replace: true })
          }
        />
        <Spacer />
        <Pager
          offset={offset}
          pageSize={PAGE_SIZE}
          shown={query.data?.lines.length ?? 0}
          hasMore={query.data?.hasMore ?? false}
          onChange={setOffset}
        />
      </Toolbar>
      <Loaded query={query}>
        {({ from, lines }) => (
          <Lines key={from} from={from} lines={lines} line={line} faultyLines={faultyLines} />
        )}
      </Loaded>
    </>
  );
}
