import type { Fate } from './api/statements.ts';
import type { DateOrder, QuestionOption, Reconciliation, Sign } from './bank-reading.ts';

/** How the app and the command line name what they both show of a statement. */

export const FATE_NAMES: Record<Fate, string> = {
  transaction: 'counted',
  duplicate: 'already there',
  superseded: 'superseded',
  pending: 'pending',
  reverted: 'reverted',
  continuation: 'continuation',
  balance: 'balance',
  total: 'total',
  header: 'header',
  title: 'title',
  empty: 'empty',
};

export const BALANCE_NAMES: Record<Reconciliation['status'], string> = {
  reconciled: 'Reconciles',
  broken: 'Does not reconcile',
  unchecked: 'No balances',
};

export const DATE_ORDER_NAMES: Record<DateOrder, string> = {
  dmy: 'Day first',
  mdy: 'Month first',
  ymd: 'Year first',
};

export const SIGN_NAMES: Record<Sign, string> = {
  'out-negative': 'Money out is negative',
  'out-positive': 'Money out is positive',
};

/** The fates that occur, the weightiest first. */
export const listFates = (fates: Partial<Record<Fate, number>>) =>
  (Object.keys(FATE_NAMES) as Fate[]).flatMap((fate) => (fates[fate] ? [{ fate, count: fates[fate] }] : []));

/** As in "190 counted, 22 already there, 1 header". */
export const describeFates = (fates: Partial<Record<Fate, number>>) =>
  listFates(fates)
    .map(({ fate, count }) => `${count} ${FATE_NAMES[fate]}`)
    .join(', ');

/** What `tarn answer` takes for an option. */
export const answerWord = ({ choices }: QuestionOption) => choices.date_order ?? choices.sign ?? '';
