import type { Handlers } from '../../../shared/api/method.ts';
import type { spendingMethods } from '../../../shared/api/spending.ts';
import { editJson } from '../../../shared/json/edit.ts';
import type { ServiceContext } from '../context.ts';
import { editChoice, pairing, ruleEdit } from './choices.ts';
import { ruleCategories } from './reasons.ts';

/** What queries is imported at its first call, since it brings DuckDB. */
export function spendingHandlers(context: ServiceContext): Handlers<typeof spendingMethods> {
  const { lake, configs } = context;
  const transactions = () => import('./transactions.ts');
  const choicesOf = (slug: string) => ({ lake, slug, lookups: configs.load(slug).lookup_mappings });
  const run = (slug: string) => context.queue.run(slug, { trigger: 'manual' });

  return {
    'spending.transactions': async ({ slug, ...wanted }, signal) =>
      (await transactions()).listTransactions({ lake, slug, signal }, wanted),
    'spending.partners': async ({ slug, id }, signal) =>
      (await transactions()).partnersOf({ lake, slug, signal }, id),
    'spending.review': async ({ slug }, signal) =>
      (await import('./review.ts')).review({ lake, slug, signal }),
    'spending.categories': ({ slug }) => ruleCategories(configs.load(slug)),

    async 'spending.previewRule'({ slug, category, ...rule }, signal) {
      const { edits } = ruleEdit(configs.load(slug), rule, category);
      const draft = configs.load(slug, editJson(configs.read(slug).text, edits));
      return (await transactions()).changesUnder({ lake, slug, signal }, draft, rule);
    },

    async 'spending.setRule'({ slug, category, ...rule }) {
      const { edits, previous } = ruleEdit(configs.load(slug), rule, category);
      configs.edit(slug, edits);
      return { previous, run: await run(slug) };
    },

    'spending.annotate'({ slug, id, category, note }) {
      const choices = choicesOf(slug);
      if (category !== undefined) editChoice(choices, 'overrides', id, () => category ?? '');
      if (note !== undefined) editChoice(choices, 'notes', id, () => note?.trim() ?? '');
      return run(slug);
    },

    'spending.setPair'({ slug, sent, received, paired }) {
      editChoice(choicesOf(slug), 'pairings', sent, (before) => pairing(before, received, paired));
      return run(slug);
    },
  };
}
