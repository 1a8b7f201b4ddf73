import { useMemo, useState } from 'react';
import type { RowSource } from '../../../shared/view.ts';
import { useEvent } from '../../api/use-event.ts';
import { TableView } from './table-view.tsx';

type QuerySource = Extract<RowSource, { kind: 'query' }>;

/** The viewer over a query's result, which is worked out again when a table changes. It fills a flex column. */
export function QueryView({ sql, params, label }: Pick<QuerySource, 'sql' | 'params'> & { label: string }) {
  const [run, setRun] = useState(() => crypto.randomUUID());
  useEvent('tables.changed', () => setRun(crypto.randomUUID()));
  const asked = JSON.stringify({ kind: 'query', sql, params, run });
  const source = useMemo(() => JSON.parse(asked) as QuerySource, [asked]);
  return <TableView key={sql} source={source} label={label} />;
}
