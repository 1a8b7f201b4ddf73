import type { Reconciliation } from '../../../shared/bank-reading.ts';
import { formatMoney, plural } from '../../ui/format.ts';
import { Card, Stack } from '../../ui/layout.tsx';
import styles from './statements.module.css';

const SHOWN_BREAKS = 5;

const VERDICTS: Record<Reconciliation['status'], string> = {
  reconciled: 'The transactions add up to every balance that the bank printed.',
  broken: 'The transactions do not add up to the bank’s balances. The export may leave some out.',
  unchecked: 'This file has no balances to check the transactions against.',
};

export function ReadingCard({ evidence }: { evidence: string[] }) {
  return (
    <Card title="How it was read">
      <ul className={styles.evidence}>
        {evidence.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
    </Card>
  );
}

function Balances({ status, currency, opening, closing, breaks }: Reconciliation) {
  const money = (amount: string) => formatMoney(amount, currency);
  return (
    <Stack gap={2}>
      <p className="muted">{VERDICTS[status]}</p>
      {opening !== null && closing !== null && (
        <dl className={styles.balances}>
          <dt>Opening</dt>
          <dd>{money(opening)}</dd>
          <dt>Closing</dt>
          <dd>{money(closing)}</dd>
        </dl>
      )}
      {breaks.slice(0, SHOWN_BREAKS).map(({ line, expected, found }) => (
        <p key={line}>
          Line {line} shows {money(found)}, where the rows come to {money(expected)}.
        </p>
      ))}
      {breaks.length > SHOWN_BREAKS && (
        <p className="muted">And {plural(breaks.length - SHOWN_BREAKS, 'more line')}.</p>
      )}
    </Stack>
  );
}

export function BalancesCard({ reconciliations }: { reconciliations: Reconciliation[] }) {
  const checked = reconciliations.filter(({ status }) => status !== 'unchecked');
  return (
    <Card title="Balances">
      <Stack gap={4}>
        {checked.length === 0 && <p className="muted">{VERDICTS.unchecked}</p>}
        {checked.map((reconciliation, index) => (
          <Balances key={index} {...reconciliation} />
        ))}
      </Stack>
    </Card>
  );
}
