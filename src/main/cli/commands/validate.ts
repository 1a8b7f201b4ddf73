import type { Command } from 'commander';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { checkLake } from '../../service/lake/lake-folder.ts';
import { requirePipeline } from '../../service/pipelines/require-pipeline.ts';
import { EXIT } from '../exit-code.ts';
import { print, printJson, printProblem } from '../terminal.ts';
import { lakeOf } from '../with-service.ts';

export function define(command: Command): void {
  command
    .argument('[slug]', 'the pipeline to check (default: all)')
    .option('--json', 'print the problems as one JSON array')
    .action((slug: string | undefined, { json }: { json?: boolean }) => {
      const lake = lakeOf(command);
      checkLake(lake);
      if (slug !== undefined) requirePipeline(lake, slug);
      const results = (slug === undefined ? listPipelines(lake) : [slug]).map((pipeline) => ({
        pipeline,
        problems: loadPipeline(lake, pipeline).problems,
      }));
      const all = results.flatMap(({ pipeline, problems }) =>
        problems.map((problem) => ({ pipeline, ...problem })),
      );
      process.exitCode = all.length > 0 ? EXIT.usage : EXIT.done;
      if (json) return printJson(all);
      for (const { pipeline, problems } of results) {
        print(`${pipeline}: ${problems.length > 0 ? 'invalid' : 'valid'}`);
        for (const problem of problems) printProblem(problem, (line) => print(`  ${line}`));
      }
    });
}
