import type { Findings } from '../compile/config-problem.ts';
import { checkMappings } from './check-mappings.ts';
import { checkPromotions } from './check-promotions.ts';
import { checkSources } from './check-sources.ts';
import { type Draft, readDraft } from './salvage.ts';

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

/** Notes every problem of a config's text, found without reading any data, and gives what it could make of it. */
export function checkConfig(lake: string, slug: string, text: string, findings: Findings): Draft | undefined {
  const draft = readDraft(text, findings);
  if (!draft) return undefined;
  for (const check of [checkIds, checkSources, checkMappings]) check(draft, findings);
  checkPromotions(lake, slug, draft, findings);
  return draft;
}
