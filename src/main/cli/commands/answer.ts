import type { Command } from 'commander';
import { ProblemError } from '../../../shared/problem.ts';
import { answerWord } from '../../../shared/statement-words.ts';
import { addPipelineOption, changeStatements, findStatement } from '../find-statements.ts';

export function define(command: Command): void {
  addPipelineOption(command)
    .argument('<statement>', 'the id or file of a statement that is held back with a question')
    .argument('<answer>', 'dmy, mdy or ymd for the dates; out-negative or out-positive for the sign');
  command.action((typed: string, word: string) =>
    changeStatements(command, async (service, { statements }) => {
      const asking = findStatement(service, statements, typed).filter(({ question }) => question);
      if (asking.length === 0)
        throw new ProblemError({ code: 'usage', message: `There is no question about "${typed}".` });
      for (const { slug, source, id, question } of asking) {
        const option = question!.options.find((each) => answerWord(each) === word);
        if (!option) {
          const hint = `Choose from: ${question!.options.map(answerWord).join(', ')}.`;
          throw new ProblemError({
            code: 'usage',
            message: `"${word}" does not answer: ${question!.message}`,
            hint,
          });
        }
        await service.call('statements.answer', { slug, source, id, choices: option.choices });
      }
    }),
  );
}
