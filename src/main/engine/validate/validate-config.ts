import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { Problem } from '../../../shared/problem.ts';
import { Findings } from '../compile/config-problem.ts';
import { checkMappings } from './check-mappings.ts';
import { checkSources } from './check-sources.ts';
import { checkShape, parseJson } from './parse-config.ts';
import { type Draft, salvage, wholeDraft } from './salvage.ts';

const NAMED_SECTIONS = {
  source_containers: 'source',
  lookup_mappings: 'lookup',
  mappings: 'mapping',
  analytic_tables: 'table',
  imports: 'import',
} as const;

function checkIds({ config, pathOf }: Draft, findings: Findings): void {
  for (const section of Object.keys(NAMED_SECTIONS) as (keyof typeof NAMED_SECTIONS)[]) {
    const ids = config[section].map((item) => [item.id, `${pathOf(section, item)}/id`] as const);
    findings.noRepeats(NAMED_SECTIONS[section], ids);
  }
}

/** Every problem of a config's text at once, found without reading any data. */
export function validateConfig(text: string): { config?: PipelineConfig; problems: Problem[] } {
  const findings = new Findings();
  const value = findings.attempt('', () => parseJson(text, findings));
  if (value === undefined) return { problems: findings.problems };

  const { config, wrong } = checkShape(value);
  findings.problems.push(...wrong.map(({ problem }) => problem));
  const draft = config ? wholeDraft(config) : salvage(value, wrong);
  if (draft) for (const check of [checkIds, checkSources, checkMappings]) check(draft, findings);
  return findings.problems.length === 0 ? { config, problems: [] } : { problems: findings.problems };
}
