import type { ReadingChoices } from '../../../shared/bank-reading.ts';
import type { Source } from '../../../shared/config/source.ts';
import type { Answer } from '../../../shared/config/statement.ts';
import type { JobResult } from '../../engine/worker/jobs.ts';

/** New values for some keys of a source; undefined removes one. */
export type Changes = Pick<Source, 'answers' | 'accounts' | 'statements'>;

type Account = JobResult<'accountKeys'>[number];

const ANSWERED = ['date_order', 'sign', 'decimal_mark', 'columns', 'encoding'] as const;

/** As JSON would hold it: without undefined values, and absent when nothing is left. */
function tidy<Value>(entries: [string, Value][]): Record<string, Value> | undefined {
  const filled = entries.filter(([, value]) => !['{}', undefined].includes(JSON.stringify(value)));
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

/** Sets choices for a layout and account, and takes back those `withdrawn` that are not set again. */
export function withAnswer(
  { answers = [] }: Source,
  subject: Pick<Answer, 'layout' | 'account'>,
  choices: ReadingChoices,
  withdrawn: ReadingChoices = {},
): Changes {
  const former = answers.findLast(
    ({ layout, account }) => layout === subject.layout && account === subject.account,
  );
  const answer = tidy(
    ANSWERED.map((key) => [key, choices[key] ?? (key in withdrawn ? undefined : former?.[key])]),
  );
  const all = [
    ...answers.filter((other) => other !== former),
    ...(answer ? [{ ...subject, ...answer }] : []),
  ];
  return { answers: all.length > 0 ? all : undefined };
}

export function withCorrection({ statements }: Source, key: string, choices: ReadingChoices): Changes {
  const correction = { ...choices, account: statements?.[key]?.account };
  return { statements: tidy(Object.entries({ ...statements, [key]: correction })) };
}

export const withoutCorrection = ({ statements }: Source, key: string): Changes =>
  statements?.[key]
    ? { statements: tidy(Object.entries(statements).filter(([other]) => other !== key)) }
    : {};

/** Renames an account. Giving it another's name merges the two. */
export function withName(source: Source, account: Account, name: string): Changes {
  const follow = (other: string) => (other === account.name ? name : other);
  const names = new Map(Object.entries(source.accounts ?? {}).map(([key, other]) => [key, follow(other)]));
  // A key that stands for another account belongs to that one: this account has it only from a split.
  for (const key of account.keys) if (!names.has(key)) names.set(key, name);
  return {
    accounts: tidy([...names].filter(([key, other]) => key !== other)),
    statements: tidy(
      Object.entries(source.statements ?? {}).map(([key, correction]) => [
        key,
        { ...correction, account: correction.account && follow(correction.account) },
      ]),
    ),
  };
}

/** Names the account of the statements that stay as well, or their rows would join them to those that move. */
export function withSplit(source: Source, account: Account, moving: string[], name: string): Changes {
  const statements = { ...source.statements };
  for (const { id, key, isWhole } of account.statements) {
    if (moving.includes(id)) statements[key] = { ...statements[key], account: name };
    else if (isWhole) statements[key] = { ...statements[key], account: account.name };
  }
  return { statements };
}
