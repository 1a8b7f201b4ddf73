import { useState } from 'react';
import { useLake } from '../api/lake-store.ts';
import { useEvent } from '../api/use-event.ts';
import { PauseNotice } from '../features/versions/pause-notice.tsx';
import { Button } from '../ui/button.tsx';
import { ProblemCard } from '../ui/problem-card.tsx';
import styles from './app.module.css';

const DISCONNECTED = {
  code: 'disconnected',
  message: 'The connection to Tarn is lost. Trying again…',
  hint: 'If "tarn serve" has stopped, start it again and open the address that it prints.',
};

/** What concerns the whole window: a lost connection, a pause, and what was mended when the lake opened. */
export function Notices() {
  const notices = useLake(({ info }) => info?.notices);
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [isConnected, setConnected] = useState(true);
  useEvent('connection.changed', ({ connected }) => setConnected(connected));

  return (
    <div className={styles.notices}>
      {!isConnected && <ProblemCard problem={DISCONNECTED} />}
      <PauseNotice />
      {notices
        ?.filter(({ message }) => !dismissed.includes(message))
        .map((notice) => (
          <ProblemCard key={notice.message} problem={notice} tone="warning">
            <Button onPress={() => setDismissed([...dismissed, notice.message])}>Dismiss</Button>
          </ProblemCard>
        ))}
    </div>
  );
}
