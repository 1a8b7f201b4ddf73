import { CircleStop, SquareTerminal } from 'lucide-react';
import { EmptyState, PageBody } from '../../ui/layout.tsx';
import { Skeleton } from '../../ui/loading.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { TableView } from '../viewer/table-view.tsx';
import type { QueryRun } from './use-query-run.ts';

export function RunResult({ run }: { run: QueryRun }) {
  switch (run.state) {
    case 'idle':
      return (
        <EmptyState
          icon={SquareTerminal}
          title="Ask your tables anything"
          description="Write a SELECT above and run it. A query can only read, so nothing you try will change the lake."
        />
      );
    case 'running':
      return <Skeleton />;
    case 'cancelled':
      return (
        <EmptyState icon={CircleStop} title="Cancelled" description="Change the query, or run it again." />
      );
    case 'failed':
      return (
        <PageBody width="full">
          <ProblemCard problem={run.problem} />
        </PageBody>
      );
    case 'done':
      return <TableView key={run.source.run} source={run.source} label="Result" />;
  }
}
