import { X } from 'lucide-react';
import {
  Text,
  UNSTABLE_Toast as Toast,
  UNSTABLE_ToastContent as ToastContent,
  UNSTABLE_ToastQueue as ToastQueue,
  UNSTABLE_ToastRegion as ToastRegion,
} from 'react-aria-components';
import { toProblem } from '../../shared/problem.ts';
import { Button } from './button.tsx';
import { Spinner } from './loading.tsx';
import styles from './toast.module.css';
import { type Tone, TONE_ICONS } from './tone.ts';

interface Message {
  title: string;
  description?: string;
  tone?: Tone;
  /** Shows a spinner, and stays until its caller closes it. */
  busy?: boolean;
  action?: { label: string; run: () => unknown };
}

const queue = new ToastQueue<Message>({ maxVisibleToasts: 4 });

/** Gives the function that closes it early. */
export function toast(message: Message): () => void {
  const needsTime = message.action || message.tone === 'danger';
  const key = queue.add(message, { timeout: message.busy ? undefined : needsTime ? 8000 : 5000 });
  return () => queue.close(key);
}

/** Does what a button asks for. A failure becomes a toast and the result `undefined`. */
export async function attempt<Value>(work: () => Value): Promise<Awaited<Value> | undefined> {
  try {
    return await work();
  } catch (error) {
    const { message, hint } = toProblem(error);
    toast({ title: message, description: hint, tone: 'danger' });
    return undefined;
  }
}

export function Toasts() {
  return (
    <ToastRegion queue={queue} className={styles.region}>
      {({ toast: shown }) => {
        const { title, description, tone = 'success', busy, action } = shown.content;
        const Icon = TONE_ICONS[tone];
        return (
          <Toast toast={shown} className={styles.toast} data-tone={busy ? 'accent' : tone}>
            <span className={styles.icon}>{busy ? <Spinner /> : <Icon />}</span>
            <ToastContent className={styles.content}>
              <Text slot="title">{title}</Text>
              {description && <Text slot="description">{description}</Text>}
            </ToastContent>
            {action && (
              <Button size="sm" slot="close" aria-label={action.label} onPress={() => attempt(action.run)}>
                {action.label}
              </Button>
            )}
            <Button size="sm" slot="close" variant="ghost" icon={X} aria-label="Dismiss" data-square />
          </Toast>
        );
      }}
    </ToastRegion>
  );
}
