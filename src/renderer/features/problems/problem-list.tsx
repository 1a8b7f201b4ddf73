import { useState } from 'react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import type { Problem } from '../../../shared/problem.ts';
import { Button } from '../../ui/button.tsx';
import { plural } from '../../ui/format.ts';
import { Row, Stack } from '../../ui/layout.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import type { Tone } from '../../ui/tone.ts';
import { isQuestion } from './is-question.ts';
import { MendButtons } from './mend-buttons.tsx';

const SHOWN_AT_FIRST = 3;
const SHOWN_PER_PRESS = 50;

interface ProblemListProps {
  slug: string;
  problems: readonly Problem[];
  tone: Tone;
}

/** A question's rows and the command that answers it are for a terminal. Here its button leads to both. */
const forScreen = (problem: Problem): Problem =>
  isQuestion(problem) ? { ...problem, message: problem.message.split('\n')[0]!, hint: undefined } : problem;

/** A pipeline's problems, each with the buttons that mend it. */
export function ProblemList({ slug, problems, tone }: ProblemListProps) {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  if (problems.length === 0) return null;
  return (
    <Stack gap={2}>
      {problems.slice(0, shown).map((problem, index) => (
        <ProblemCard key={index} problem={forScreen(problem)} tone={tone}>
          <MendButtons slug={slug} problem={problem} />
        </ProblemCard>
      ))}
      {problems.length > shown && (
        <Row>
          <Button variant="ghost" onPress={() => setShown(shown + SHOWN_PER_PRESS)}>
            {plural(problems.length - shown, 'more problem')}
          </Button>
        </Row>
      )}
    </Stack>
  );
}

/** What is wrong now: the config's problems if it has any, else the last run's. */
export function PipelineProblems({ pipeline: { slug, problems, lastRun } }: { pipeline: PipelineSummary }) {
  if (problems.length > 0) return <ProblemList slug={slug} problems={problems} tone="danger" />;
  const tone = lastRun?.status === 'failed' ? 'danger' : 'warning';
  // A pause has its own notice.
  const ofRun = lastRun?.problems.filter(({ code }) => code !== 'paused') ?? [];
  return <ProblemList slug={slug} problems={ofRun} tone={tone} />;
}
