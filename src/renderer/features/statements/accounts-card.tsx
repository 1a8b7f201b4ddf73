import { Ellipsis, Merge, Pencil, Split, TriangleAlert } from 'lucide-react';
import type { ComponentType } from 'react';
import type { StatementsOverview } from '../../../shared/api/statements.ts';
import { IconButton } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { formatMoney, plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { type Action, Menu } from '../../ui/menu.tsx';
import { type AccountDialogProps, MergeDialog, RenameDialog, SplitDialog } from './account-dialogs.tsx';
import styles from './statements.module.css';
import { Axis, scaleOf, Timeline } from './timeline.tsx';
import { formatDays } from './use-statements.ts';

function actionsOf(props: Omit<AccountDialogProps, 'onClose'>): Action[] {
  const open = (Form: ComponentType<AccountDialogProps>) => () =>
    openDialog((close) => <Form {...props} onClose={close} />);
  const hasOthers = props.others.length > 0;
  return [
    { id: 'rename', title: 'Rename…', icon: Pencil, run: open(RenameDialog) },
    ...(hasOthers ? [{ id: 'merge', title: 'Merge into…', icon: Merge, run: open(MergeDialog) }] : []),
    ...(props.statements.length > 1
      ? [{ id: 'split', title: 'Split…', icon: Split, run: open(SplitDialog) }]
      : []),
  ];
}

export function AccountsCard({ slug, overview }: { slug: string; overview: StatementsOverview }) {
  const scale = scaleOf(overview.accounts);
  return (
    <Card title="Accounts" description="The days that your statements cover." flush>
      <div className={styles.account} data-heading>
        <Axis scale={scale} />
      </div>
      {overview.accounts.map((account) => {
        const { source, name, transactions, gaps } = account;
        const others = overview.accounts
          .filter((other) => other !== account && other.source === source)
          .map((other) => other.name);
        const statements = account.statements.map((id) =>
          overview.statements.find((each) => each.id === id && each.source === source)!,
        );
        return (
          <div key={`${source}/${name}`} className={styles.account}>
            <div className={styles.accountName}>
              <strong className="truncate">{name}</strong>
              <span className="muted truncate">
                {plural(transactions, 'transaction')} · {plural(statements.length, 'file')}
              </span>
            </div>
            <Timeline account={account} scale={scale} />
            <Menu actions={actionsOf({ target: { slug, source, account: name }, others, statements })}>
              <IconButton icon={Ellipsis} label={`Menu of ${name}`} />
            </Menu>
            {gaps.map((gap, index) => (
              <p key={index} className={styles.gap}>
                <TriangleAlert />
                <span>
                  Gap, {formatDays(gap)}: the balance moves by{' '}
                  {formatMoney(gap.amount, gap.currency, { signDisplay: 'always' })} with no transaction to
                  show for it. Add the export for these days.
                </span>
              </p>
            ))}
          </div>
        );
      })}
    </Card>
  );
}
