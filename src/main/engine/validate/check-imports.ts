import { type Findings, requireColumn } from '../compile/config-problem.ts';
import { type ImportProducer, planImport } from '../imports/plan-import.ts';
import { type Foresight, ifKnowable } from './foresight.ts';

/** Only a `table` import's columns are known before it runs. Of any other, what it names in the lake is checked. */
export function checkImport(
  producer: ImportProducer,
  foresight: Foresight,
  path: string,
  findings: Findings,
): void {
  const { connector, transforms, merge_keys } = producer.import;
  const datasetAt = (at: string, name: string, role: 'input' | 'target') =>
    ifKnowable(() => findings.attempt(path + at, () => foresight.dataset(producer, name, role)));
  const input =
    connector.type === 'table' && datasetAt('/connector/config/table', connector.config.table, 'input');
  if (input) {
    const plan = ifKnowable(() =>
      planImport(producer.import, input, foresight.scope(producer), path, findings),
    );
    for (const [index, key] of plan ? (merge_keys ?? []).entries() : []) {
      findings.attempt(`${path}/merge_keys/${index}`, () => requireColumn(plan!.relation.columns, key));
    }
    return;
  }
  for (const [index, step] of transforms.entries()) {
    const at = `/transforms/${index}`;
    if ('target_dataset' in step) datasetAt(`${at}/target_dataset`, step.target_dataset, 'target');
    if (step.type !== 'map') continue;
    const names = Object.values(step.config.mappings);
    findings.noRepeats(
      'column',
      names.map((name) => [name, `${path}${at}/config/mappings`]),
    );
  }
}
