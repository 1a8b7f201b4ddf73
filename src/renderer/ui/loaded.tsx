import type { ReactNode } from 'react';
import type { Query } from '../api/use-query.ts';
import { Skeleton } from './loading.tsx';
import { PaneFailure } from './pane-boundary.tsx';

/** Shows a query's data, a skeleton before there is any, or what went wrong. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.problem) return <PaneFailure problem={query.problem} onRetry={query.reload} />;
  return query.data === undefined ? <Skeleton /> : children(query.data);
}
