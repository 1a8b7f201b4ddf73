import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { type Feature, lazyNamed } from '../feature.ts';
import { hasTransactions, isSpending } from './is-spending.ts';

const isFilled = (pipeline: PipelineSummary) => isSpending(pipeline) && hasTransactions(pipeline);

export const spending: Feature = {
  screens: {
    spending: lazyNamed(() => import('./spending-screen.tsx'), 'SpendingScreen'),
    transactions: lazyNamed(() => import('./transaction-list.tsx'), 'TransactionsScreen'),
    review: lazyNamed(() => import('./review-screen.tsx'), 'ReviewScreen'),
  },
  tabs: [
    { screen: 'spending', label: 'Spending', shows: isSpending },
    { screen: 'transactions', label: 'Transactions', shows: isFilled },
    { screen: 'review', label: 'Review', shows: isFilled },
  ],
};
