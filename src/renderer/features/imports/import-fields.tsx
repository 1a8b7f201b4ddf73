import { schedule } from '../../../shared/config/import.ts';
import { dueAfter } from '../../../shared/schedule.ts';
import { useState } from 'react';
import { usePlace } from '../editor/editor-context.ts';
import { FormContext } from '../editor/form/form-context.ts';
import { useSurroundings } from '../editor/inspector/inspector.tsx';
import { NodeFields } from '../editor/inspector/node-fields.tsx';
import { StepList } from '../editor/inspector/step-list.tsx';
import type { ConfigNode } from '../editor/model/nodes.ts';
import { When } from './facts.tsx';

/** Shows what a cron pattern means while it is being typed. */
function NextRun({ pointer }: { pointer: string }) {
  const [now] = useState(Date.now);
  const { data } = schedule.safeParse(usePlace(`${pointer}/schedule`).value);
  if (!data?.enabled || data.cron === undefined) return null;
  return (
    <output className="muted">
      Next run: <When time={new Date(dueAfter(data, now)).toISOString()} />
    </output>
  );
}

/** The editor's own fields, in the order in which one sets an import up. */
export function ImportFields({ pointer }: { pointer: string }) {
  const { value: id } = usePlace<string>(`${pointer}/id`);
  const node: ConfigNode = { kind: 'import', id, name: id, pointer };
  return (
    <FormContext value={useSurroundings()}>
      <NodeFields node={node} keys={['name', 'targetStore']} />
      <NodeFields node={node} keys={['connector']} />
      <StepList kind="import" node={node} />
      <NodeFields node={node} keys={['merge_keys', 'write_mode', 'schedule']} />
      <NextRun pointer={pointer} />
    </FormContext>
  );
}
