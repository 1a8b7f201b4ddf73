import type { Problem } from '../../../shared/problem.ts';
import { navigate, useRoute } from '../../navigation/navigate.ts';
import { type Route, toHash } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { chooseReading } from '../files/choose-reading.tsx';
import { startRun } from '../runs/run-actions.ts';
import { isQuestion } from './is-question.ts';

const SECRET_CODES = new Set(['secret-missing', 'secret-host']);

/** Shows nothing where it would lead nowhere new. */
function GoButton({ to, children }: { to: Route; children: string }) {
  const isThere = useRoute((route) => toHash(route) === toHash(to));
  return !isThere && <Button onPress={() => navigate(to)}>{children}</Button>;
}

export function MendButtons({ slug, problem }: { slug: string; problem: Problem }) {
  const { code, file, line, path } = problem;
  if (code === 'paused') return <GoButton to={{ screen: 'pipeline', slug }}>Open pipeline</GoButton>;
  if (isQuestion(problem)) return <GoButton to={{ screen: 'statements', slug, file }}>Answer</GoButton>;
  if (SECRET_CODES.has(code)) return <GoButton to={{ screen: 'settings' }}>Open settings</GoButton>;

  const isInConfig = file === `pipelines/${slug}/pipeline.json`;
  const rawFile = isInConfig ? undefined : file;
  const pointer = path ?? (isInConfig || code.startsWith('config') ? '' : undefined);
  return (
    <>
      {rawFile && (
        <GoButton to={{ screen: 'file', file: rawFile, line: line?.toString() }}>
          {line ? `Show line ${line}` : 'Show file'}
        </GoButton>
      )}
      {rawFile && <Button onPress={() => chooseReading(rawFile, slug)}>Fix or skip…</Button>}
      {pointer !== undefined && <GoButton to={{ screen: 'editor', slug, pointer }}>Show in config</GoButton>}
      {!rawFile && pointer === undefined && <Button onPress={() => startRun(slug)}>Run again</Button>}
    </>
  );
}
