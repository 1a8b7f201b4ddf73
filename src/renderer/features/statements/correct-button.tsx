import { SlidersHorizontal } from 'lucide-react';
import type { StatementDetail } from '../../../shared/api/statements.ts';
import { useQuery } from '../../api/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { CorrectDialog } from './correct-dialog.tsx';
import { useStatements } from './use-statements.ts';

interface CorrectButtonProps {
  slug: string;
  detail: StatementDetail | undefined;
  onOpen?: () => void;
}

/** Shows nothing for a file in which no table was found. */
export function CorrectButton({ slug, detail, onOpen }: CorrectButtonProps) {
  if (!detail?.result.sample) return null;
  const open = () => {
    onOpen?.();
    openDialog((close) => <CorrectDialog slug={slug} detail={detail} onClose={close} />);
  };
  return (
    <Button icon={SlidersHorizontal} onPress={open}>
      Correct reading…
    </Button>
  );
}

/** The same, for the statement at a path of the lake. */
export function CorrectFileButton({ file, ...props }: Omit<CorrectButtonProps, 'detail'> & { file: string }) {
  const { slug } = props;
  const found = useStatements(slug).data?.statements.findLast((statement) => statement.file === file);
  const asked = found ? { slug, source: found.source, id: found.id, limit: 0 } : null;
  return <CorrectButton {...props} detail={useQuery('statements.get', asked).data} />;
}
