import type { Command } from 'commander';
import { ProblemError } from '../../../shared/problem.ts';
import type { Service } from '../../service/service.ts';
import {
  addPipelineOption,
  changeStatements,
  findStatement,
  type LakeOverview,
  namesFile,
} from '../find-statements.ts';

async function forget(service: Service, { statements }: LakeOverview, typed: string[]): Promise<void> {
  const chosen = new Set(typed.flatMap((name) => findStatement(service, statements, name)));
  for (const { slug, source, id } of chosen) await service.call('statements.forget', { slug, source, id });
}

async function recall(service: Service, { forgotten }: LakeOverview, typed: string[]): Promise<void> {
  for (const name of typed) {
    const files = forgotten.filter(({ file }) => namesFile(service, name, file));
    if (files.length === 0) {
      const hint = 'If it has left the folder, add it again.';
      throw new ProblemError({ code: 'not-found', message: `No forgotten file is called "${name}".`, hint });
    }
    for (const file of files) await service.call('statements.recall', file);
  }
}

export function define(command: Command): void {
  addPipelineOption(command)
    .argument('<statement...>', 'an id from "tarn statements", or a file')
    .option('--undo', 'count a forgotten file again');
  command.action((typed: string[], { undo }: { undo?: boolean }) =>
    changeStatements(command, (service, all) => (undo ? recall : forget)(service, all, typed)),
  );
}
