import { RotateCw } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { Button } from './button.tsx';
import { PageBody } from './layout.tsx';
import { Skeleton } from './loading.tsx';
import { ProblemCard } from './problem-card.tsx';

/** Takes the place of a pane that cannot be shown. */
export function PaneFailure({ problem, onRetry }: { problem: Problem; onRetry: () => void }) {
  return (
    <PageBody width="sm">
      <ProblemCard problem={problem}>
        <Button icon={RotateCw} onPress={() => onRetry()}>
          Try again
        </Button>
      </ProblemCard>
    </PageBody>
  );
}

function Crashed({ error, resetErrorBoundary }: FallbackProps) {
  const problem = {
    code: 'crashed',
    message: 'This pane could not be shown.',
    hint: toProblem(error).message,
  };
  return <PaneFailure problem={problem} onRetry={resetErrorBoundary} />;
}

/** Keeps a pane's crash, and its wait for lazy code, from touching the rest of the window. */
export function PaneBoundary({ children }: { children: ReactNode }) {
  return (
    <ErrorBoundary FallbackComponent={Crashed}>
      <Suspense fallback={<Skeleton />}>{children}</Suspense>
    </ErrorBoundary>
  );
}
