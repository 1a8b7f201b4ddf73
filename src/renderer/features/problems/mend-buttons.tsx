import type { Problem } from '../../../shared/problem.ts';
import { navigate, useRoute } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { chooseReading } from '../files/choose-reading.tsx';
import { startRun } from '../runs/run-actions.ts';

const QUESTION_CODES = new Set(['date-order', 'sign']);

export function MendButtons({ slug, problem }: { slug: string; problem: Problem }) {
  const { code, file, line, path } = problem;
  const isOnFile = useRoute(({ screen }) => screen === 'file');
  const isInConfig = file === `pipelines/${slug}/pipeline.json`;
  const rawFile = isInConfig ? undefined : file;
  const hasPlaceInConfig = isInConfig || path !== undefined;

  if (QUESTION_CODES.has(code)) {
    return <Button onPress={() => navigate({ screen: 'statements', slug, file })}>Answer</Button>;
  }
  return (
    <>
      {rawFile && (!isOnFile || line) && (
        <Button onPress={() => navigate({ screen: 'file', file: rawFile, line: line?.toString() })}>
          {line ? `Show line ${line}` : 'Show file'}
        </Button>
      )}
      {rawFile && <Button onPress={() => chooseReading(rawFile, slug)}>Fix or skip…</Button>}
      {hasPlaceInConfig && (
        <Button onPress={() => navigate({ screen: 'editor', slug, pointer: path ?? '' })}>
          Show in config
        </Button>
      )}
      {!rawFile && !hasPlaceInConfig && <Button onPress={() => startRun(slug)}>Run again</Button>}
    </>
  );
}
