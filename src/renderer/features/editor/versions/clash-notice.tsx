import { Button } from '../../../ui/button.tsx';
import { Dialog, openDialog } from '../../../ui/dialog.tsx';
import { ProblemCard } from '../../../ui/problem-card.tsx';
import { lazyNamed } from '../../feature.ts';
import { settleClash } from '../draft/draft.ts';
import type { useDraft } from '../draft/use-draft.ts';
import styles from '../editor.module.css';

const Comparison = lazyNamed(() => import('./comparison.tsx'), 'Comparison');

const CLASH = {
  code: 'conflict',
  message: 'pipeline.json was changed outside the editor, where you have unsaved edits.',
  hint: 'Whichever you choose, the file as it is now stays among the earlier versions.',
};

export function ClashNotice({ draft: { clash, text }, update }: ReturnType<typeof useDraft>) {
  if (!clash) return null;
  const compare = () =>
    openDialog((close) => (
      <Dialog title="The file and your edits" size="lg" onClose={close}>
        <p className="muted">Red lines are in the file, and green lines are yours.</p>
        <Comparison from={clash.text} to={text} />
      </Dialog>
    ));
  return (
    <div className={styles.notice}>
      <ProblemCard problem={CLASH} tone="warning">
        <Button onPress={compare}>Compare</Button>
        <Button onPress={() => update((draft) => settleClash(draft, 'theirs'))}>Take the file</Button>
        <Button onPress={() => update((draft) => settleClash(draft, 'mine'))}>Keep mine</Button>
      </ProblemCard>
    </div>
  );
}
