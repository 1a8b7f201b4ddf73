import { type ReactNode, Suspense, useState } from 'react';
import * as Aria from 'react-aria-components';
import { create } from 'zustand';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { Button } from './button.tsx';
import styles from './dialog.module.css';
import { ProblemCard } from './problem-card.tsx';

interface ModalProps {
  size?: 'sm' | 'md' | 'lg';
  onClose: () => void;
  children: ReactNode;
}

export function Modal({
  size = 'sm',
  isDismissable = true,
  onClose,
  children,
}: ModalProps & { isDismissable?: boolean }) {
  return (
    <Aria.ModalOverlay
      isOpen
      isDismissable={isDismissable}
      onOpenChange={onClose}
      className={styles.backdrop}
    >
      <Aria.Modal className={styles.modal} data-size={size} data-modal>
        {children}
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}

interface DialogProps extends ModalProps {
  title: string;
  /** The main button, which Enter presses. The dialog closes when `run` succeeds, and shows why if it fails. */
  submit?: { label: string; run: () => unknown; danger?: boolean; isDisabled?: boolean };
}

const focusFirstField = (form: HTMLElement | null) =>
  form
    ?.querySelector<HTMLElement>('input:is([type=text], [type=password]):enabled, textarea:enabled')
    ?.focus();

/** Open for as long as it is rendered. */
export function Dialog({ title, submit, children, ...modal }: DialogProps) {
  const [isPending, setPending] = useState(false);
  const [problem, setProblem] = useState<Problem>();

  async function send() {
    // Enter in a search field submits the form of a dialog that has nothing to submit.
    if (isPending || !submit) return;
    setPending(true);
    try {
      await submit.run();
      modal.onClose();
    } catch (error) {
      setProblem(toProblem(error));
    } finally {
      setPending(false);
    }
  }

  return (
    // A stray click beside a form must not throw away what was typed.
    <Modal {...modal} isDismissable={!submit}>
      <Aria.Dialog className={styles.dialog}>
        <Aria.Form
          ref={focusFirstField}
          className={styles.dialog}
          onSubmit={(event) => {
            event.preventDefault();
            event.stopPropagation();
            void send();
          }}
        >
          <Aria.Heading slot="title" className={styles.title}>
            {title}
          </Aria.Heading>
          <div className={styles.body}>
            {children}
            {problem && <ProblemCard problem={problem} />}
          </div>
          <div className={styles.buttons}>
            <Button onPress={modal.onClose}>{submit ? 'Cancel' : 'Close'}</Button>
            {submit && (
              <Button
                type="submit"
                variant={submit.danger ? 'danger' : 'primary'}
                isDisabled={submit.isDisabled}
                isPending={isPending}
              >
                {submit.label}
              </Button>
            )}
          </div>
        </Aria.Form>
      </Aria.Dialog>
    </Modal>
  );
}

const useDialogs = create<{ id: number; element: ReactNode }[]>(() => []);
let lastId = 0;

/** Shows a dialog from outside React, as a command does. It may be a lazy component. */
export function openDialog(render: (close: () => void) => ReactNode): void {
  const id = ++lastId;
  const close = () => useDialogs.setState((open) => open.filter((dialog) => dialog.id !== id), true);
  useDialogs.setState((open) => [...open, { id, element: render(close) }], true);
}

export function OpenDialogs() {
  return useDialogs().map(({ id, element }) => <Suspense key={id}>{element}</Suspense>);
}

/** Asks before something that cannot be taken back; `action` names the button that goes ahead. */
export function confirm(question: { title: string; message: string; action: string }): Promise<boolean> {
  return new Promise((resolve) => {
    openDialog((close) => (
      <Dialog
        title={question.title}
        submit={{ label: question.action, danger: true, run: () => resolve(true) }}
        onClose={() => {
          resolve(false);
          close();
        }}
      >
        <p className="muted">{question.message}</p>
      </Dialog>
    ));
  });
}
