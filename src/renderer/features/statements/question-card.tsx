import { useState } from 'react';
import type { StatementSummary } from '../../../shared/api/statements.ts';
import type { Question, QuestionOption } from '../../../shared/bank-reading.ts';
import { call } from '../../api/client.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toast.tsx';
import styles from './statements.module.css';
import { TransactionsTable } from './transactions-table.tsx';
import { announce, useStatements } from './use-statements.ts';

interface QuestionCardProps {
  slug: string;
  statement: StatementSummary;
  question: Question;
}

export function QuestionCard({ slug, statement: { source, id, name }, question }: QuestionCardProps) {
  const [chosen, setChosen] = useState<QuestionOption>();

  async function answer(option: QuestionOption) {
    setChosen(option);
    const run = await attempt(() => call('statements.answer', { slug, source, id, choices: option.choices }));
    if (run) announce(`Answer saved for ${name}`, run, true);
    setChosen(undefined);
  }

  return (
    <Card
      title={question.message}
      description={`${name} is held back until you choose. Later files of this layout and account are read the same way.`}
      actions={<Badge tone="warning">Question</Badge>}
    >
      <div className={styles.options}>
        {question.options.map((option) => (
          <div key={option.label} className={styles.option}>
            <TransactionsTable label={option.label} rows={option.rows} />
            <div className={styles.choice}>
              <Button
                variant="primary"
                isPending={chosen?.label === option.label}
                isDisabled={chosen && chosen.label !== option.label}
                onPress={() => answer(option)}
              >
                {option.label}
              </Button>
            </div>
          </div>
        ))}
      </div>
    </Card>
  );
}

/** One card for each question, however many files wait on its answer. */
export function QuestionCards({ slug, statements }: { slug: string; statements: StatementSummary[] }) {
  const asking = statements.flatMap((statement) =>
    statement.question ? [{ statement, question: statement.question }] : [],
  );
  const byQuestion = Map.groupBy(asking, ({ statement, question }) =>
    JSON.stringify([
      statement.file.replace(/[^/]*$/, ''),
      question.code,
      question.layout,
      question.accountNumber,
    ]),
  );
  return [...byQuestion].map(([key, [first]]) => <QuestionCard key={key} slug={slug} {...first!} />);
}

/** A pipeline's open questions, for any screen; nothing while there are none. */
export function OpenQuestions({ slug }: { slug: string }) {
  return <QuestionCards slug={slug} statements={useStatements(slug).data?.statements ?? []} />;
}
