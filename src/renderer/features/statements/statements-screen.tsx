import type { StatementsOverview } from '../../../shared/api/statements.ts';
import { usePipeline } from '../../api/lake-store.ts';
import { PageBody } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { DropPrompt } from '../add-files/drop-prompt.tsx';
import { AccountsCard } from './accounts-card.tsx';
import { FilesCard, ForgottenCard } from './files-card.tsx';
import { QuestionCards } from './question-card.tsx';
import { StatementScreen } from './statement-screen.tsx';
import { useStatements } from './use-statements.ts';

interface StatementsScreenProps {
  slug: string;
  /** A statement's id, or its path in the lake. */
  file?: string;
}

function Overview({ slug, overview }: { slug: string; overview: StatementsOverview }) {
  const pipeline = usePipeline(slug);
  const { statements, accounts, forgotten } = overview;
  return (
    <PageBody>
      {statements.length === 0 && pipeline && <DropPrompt pipeline={pipeline} />}
      <QuestionCards slug={slug} statements={statements} />
      {accounts.length > 0 && <AccountsCard slug={slug} overview={overview} />}
      {statements.length > 0 && <FilesCard slug={slug} statements={statements} />}
      {forgotten.length > 0 && <ForgottenCard slug={slug} files={forgotten} />}
    </PageBody>
  );
}

export function StatementsScreen({ slug, file }: StatementsScreenProps) {
  return (
    <Loaded query={useStatements(slug)}>
      {(overview) => {
        const open = overview.statements.findLast(
          (statement) => statement.id === file || statement.file === file,
        );
        return open ? (
          <StatementScreen key={open.id} slug={slug} statement={open} />
        ) : (
          <Overview slug={slug} overview={overview} />
        );
      }}
    </Loaded>
  );
}
