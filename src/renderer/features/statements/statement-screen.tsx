import { ChevronLeft, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Fate, StatementSummary } from '../../../shared/api/statements.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { confirm } from '../../ui/dialog.tsx';
import { PageBody, Row, Spacer } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { attempt } from '../../ui/toast.tsx';
import { CorrectButton } from './correct-button.tsx';
import { StateBadge } from './files-card.tsx';
import { LinesCard, PAGE_LINES } from './lines-card.tsx';
import { QuestionCard } from './question-card.tsx';
import { BalancesCard, ReadingCard } from './reading-cards.tsx';
import styles from './statements.module.css';
import { announce, formatDays, STATEMENT_EVENTS } from './use-statements.ts';

async function forget(slug: string, { source, id, name, inFolder }: StatementSummary): Promise<void> {
  const consequence = inFolder
    ? 'Your file stays in the folder, and you can count it again.'
    : 'The file is no longer in the folder, and Tarn’s copy will be deleted.';
  const message = `Its transactions leave your tables, unless another statement has them too. ${consequence}`;
  if (!(await confirm({ title: `Forget ${name}?`, message, action: 'Forget' }))) return;
  navigate({ screen: 'statements', slug });
  announce(`Forgot ${name}`, await call('statements.forget', { slug, source, id }));
}

export function StatementScreen({ slug, statement }: { slug: string; statement: StatementSummary }) {
  const { source, id, name, accounts, days, problem, question } = statement;
  const [view, setView] = useState<{ fate?: Fate; offset: number }>({ offset: 0 });
  const query = useQuery(
    'statements.get',
    { slug, source, id, ...view, limit: PAGE_LINES },
    STATEMENT_EVENTS,
  );

  return (
    <PageBody>
      <Row>
        <IconButton
          icon={ChevronLeft}
          label="All statements"
          onPress={() => navigate({ screen: 'statements', slug })}
        />
        <h2 className={`${styles.title} truncate`}>{name}</h2>
        <StateBadge statement={statement} />
        <span className="muted">{[...accounts, days && formatDays(days)].filter(Boolean).join(' · ')}</span>
        <Spacer />
        <CorrectButton slug={slug} detail={query.data} />
        <Button icon={Trash2} onPress={() => attempt(() => forget(slug, statement))}>
          Forget…
        </Button>
      </Row>
      {question && <QuestionCard slug={slug} statement={statement} question={question} />}
      {problem && !question && <ProblemCard problem={problem} tone="warning" />}
      <Loaded query={query}>
        {({ result, ...rest }) =>
          result.kind === 'read' && (
            <>
              <div className={styles.pair}>
                <ReadingCard evidence={result.evidence} />
                <BalancesCard reconciliations={result.reconciliations} />
              </div>
              <LinesCard {...rest} {...view} onChange={setView} />
            </>
          )
        }
      </Loaded>
    </PageBody>
  );
}
