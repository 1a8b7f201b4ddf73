import type { Handlers } from '../../../shared/api/method.ts';
import type { statementMethods, StatementsOverview } from '../../../shared/api/statements.ts';
import type { Source } from '../../../shared/config/source.ts';
import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { ServiceContext } from '../context.ts';
import {
  type Changes,
  withAnswer,
  withCorrection,
  withName,
  withoutCorrection,
  withSplit,
} from './source-changes.ts';

interface SourceName {
  slug: string;
  source: string;
}

const isBank = (source: Source) => source.format === 'bank_statement';

function notFound(what: string, name: string, known: string[]): ProblemError {
  return new ProblemError({
    code: 'not-found',
    message: `There is no ${what} "${name}".`,
    hint: suggest(name, known),
  });
}

export function statementHandlers(context: ServiceContext): Handlers<typeof statementMethods> {
  const { lake, engine } = context;

  function locate<Params extends SourceName>(params: Params) {
    const config = context.configs.load(params.slug);
    const sources = config.source_containers.filter(isBank);
    const source = sources.find(({ id }) => id === params.source);
    if (!source)
      throw notFound(
        'source of bank statements',
        params.source,
        sources.map(({ id }) => id),
      );
    return { ...params, lake, config, source };
  }

  /** Changes the source as it is in pipeline.json at this moment, and runs the pipeline. */
  function change(params: SourceName, changesTo: (source: Source) => Changes) {
    const { config, source } = locate(params);
    const at = ['source_containers', config.source_containers.indexOf(source)];
    const edits = Object.entries(changesTo(source)).map(([key, value]) => ({ path: [...at, key], value }));
    if (edits.length > 0) context.configs.edit(params.slug, edits);
    return context.queue.run(params.slug, { trigger: 'manual' });
  }

  async function accountsOf(params: SourceName, signal: AbortSignal) {
    const accounts = await engine.call('accountKeys', locate(params), { signal });
    const names = accounts.map(({ name }) => name);
    function get(name: string) {
      const account = accounts.find((each) => each.name === name);
      if (!account) throw notFound('account', name, names);
      return account;
    }
    return { names, get };
  }

  return {
    async 'statements.overview'({ slug }, signal) {
      const config = context.configs.load(slug);
      const parts: StatementsOverview[] = await Promise.all(
        config.source_containers
          .filter(isBank)
          .map((source) => engine.call('overviewOfSource', { lake, slug, config, source }, { signal })),
      );
      return {
        statements: parts.flatMap((part) => part.statements),
        accounts: parts.flatMap((part) => part.accounts),
        forgotten: parts.flatMap((part) => part.forgotten),
      };
    },

    'statements.get': (params, signal) => engine.call('statementDetail', locate(params), { signal }),

    'statements.preview': async (params, signal) =>
      (await engine.call('tryReading', locate(params), { signal })).result,

    async 'statements.answer'({ choices, ...params }, signal) {
      const { result, subject } = await engine.call('tryReading', locate(params), { signal });
      if (result.kind === 'refused') throw new ProblemError(result.problem);
      return change(params, (source) => withAnswer(source, subject!, choices));
    },

    async 'statements.correct'({ laterFiles, ...params }, signal) {
      const { key, result, subject } = await engine.call('tryReading', locate(params), { signal });
      if (result.kind === 'refused') throw new ProblemError(result.problem);
      if (result.kind === 'question')
        throw new ProblemError({ code: result.question.code, message: result.question.message });
      if (result.total === 0) {
        throw new ProblemError({ code: 'usage', message: 'Read this way, the file has no transactions.' });
      }
      return change(params, (source) => ({
        ...withCorrection(source, key, params.choices),
        ...(laterFiles && withAnswer(source, subject!, params.choices, source.statements?.[key])),
      }));
    },

    async 'statements.forget'(params, signal) {
      const key = await engine.call('forgetStatement', locate(params), { signal });
      return change(params, (source) => withoutCorrection(source, key));
    },

    async 'statements.recall'(params, signal) {
      await engine.call('recallStatement', locate(params), { signal });
      return change(params, () => ({}));
    },

    async 'accounts.rename'({ account, name, ...params }, signal) {
      const { names, get } = await accountsOf(params, signal);
      const renamed = get(account);
      if (name !== account && names.includes(name)) {
        throw new ProblemError({
          code: 'usage',
          message: `There is already an account called "${name}".`,
          hint: 'Choose another name, or merge the two.',
        });
      }
      return change(params, (source) => withName(source, renamed, name));
    },

    async 'accounts.merge'({ account, into, ...params }, signal) {
      const { get } = await accountsOf(params, signal);
      const [merged, target] = [get(account), get(into)];
      return change(params, (source) => withName(source, merged, target.name));
    },

    async 'accounts.split'({ account, statements, name, ...params }, signal) {
      const split = (await accountsOf(params, signal)).get(account);
      const ids = split.statements.map(({ id }) => id);
      const stranger = statements.find((id) => !ids.includes(id));
      if (stranger) throw notFound(`statement in ${account} with the id`, stranger, ids);
      return change(params, (source) => withSplit(source, split, statements, name));
    },
  };
}
