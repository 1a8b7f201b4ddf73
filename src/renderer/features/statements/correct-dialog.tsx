import { useState } from 'react';
import type { ReadingPreview, StatementDetail } from '../../../shared/api/statements.ts';
import type { ReadingChoices } from '../../../shared/bank-reading.ts';
import { BALANCE_NAMES } from '../../../shared/statement-words.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { plural } from '../../ui/format.ts';
import { Row, Spacer } from '../../ui/layout.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { Checkbox } from '../../ui/toggle.tsx';
import { ColumnFields, FormatFields } from './choice-fields.tsx';
import styles from './statements.module.css';
import { TransactionsTable } from './transactions-table.tsx';
import { announce } from './use-statements.ts';

function Preview({ result }: { result: ReadingPreview }) {
  if (result.kind === 'refused') return <ProblemCard problem={result.problem} tone="warning" />;
  if (result.kind === 'question')
    return <ProblemCard problem={{ ...result.question, hint: 'Choose above.' }} tone="warning" />;
  return <TransactionsTable label="Preview" rows={result.transactions} />;
}

function describePreview(result: ReadingPreview): string {
  if (result.kind !== 'read') return 'This file cannot be read this way yet.';
  const balances = new Set(result.reconciliations.map(({ status }) => BALANCE_NAMES[status]));
  return [plural(result.total, 'transaction'), ...balances].join(' · ');
}

interface CorrectDialogProps {
  slug: string;
  detail: StatementDetail;
  onClose: () => void;
}

export function CorrectDialog({ slug, detail, onClose }: CorrectDialogProps) {
  const { source, id, name } = detail.summary;
  const [choices, setChoices] = useState(detail.corrected);
  const [laterFiles, setLaterFiles] = useState(true);
  const {
    data: result = detail.result,
    problem,
    loading,
  } = useQuery('statements.preview', { slug, source, id, choices });
  const detected = [result, detail.result].find((each) => each.kind === 'read')?.reading;
  const fields = {
    current: { ...detected, ...choices },
    onChange: (changed: ReadingChoices) => setChoices({ ...choices, ...changed }),
  };
  const run = async () =>
    announce(
      `Read ${name} again`,
      await call('statements.correct', { slug, source, id, choices, laterFiles }),
    );

  return (
    <Dialog
      title={`Correct the reading of ${name}`}
      size="lg"
      submit={{ label: 'Save', run, isDisabled: result.kind !== 'read' }}
      onClose={onClose}
    >
      <FormatFields {...fields} />
      <div className={styles.pair}>
        <div className={styles.pane}>
          <ColumnFields {...fields} sample={result.sample ?? detail.result.sample!} />
        </div>
        <div className={styles.pane} aria-busy={loading}>
          {problem ? <ProblemCard problem={problem} /> : <Preview result={result} />}
        </div>
      </div>
      <Row>
        <Checkbox isSelected={laterFiles} onChange={setLaterFiles}>
          Also for later files of this layout and account
        </Checkbox>
        <Spacer />
        <output className="muted">{describePreview(result)}</output>
        <Button
          variant="ghost"
          size="sm"
          isDisabled={Object.keys(choices).length === 0}
          onPress={() => setChoices({})}
        >
          Reset
        </Button>
      </Row>
    </Dialog>
  );
}
