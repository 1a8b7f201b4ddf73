import { FileUp } from 'lucide-react';
import { FileTrigger } from 'react-aria-components';
import { call } from '../../../api/client.ts';
import { bridge } from '../../../bridge/index.ts';
import { Button } from '../../../ui/button.tsx';
import { attempt } from '../../../ui/toast.tsx';
import { useEditor } from '../editor-context.ts';
import { withValueAt } from '../../../../shared/json/value.ts';

/** Fills in the format and the columns of the source at `pointer`, as proposed for a file of its kind. */
export function ColumnsFromFile({ pointer }: { pointer: string }) {
  const { change } = useEditor();

  async function take(file: File) {
    const { format, columns } = await call('pipelines.propose', { path: await bridge.pathOf(file) });
    const schema = columns.map(({ header, type, scale }) => ({ name: header, type, scale }));
    const found = schema.length > 0 ? format : 'bank_statement';
    change((config) =>
      withValueAt(withValueAt(config, `${pointer}/format`, found), `${pointer}/schema`, schema),
    );
  }

  return (
    <div>
      <FileTrigger onSelect={(files) => files?.[0] && void attempt(() => take(files[0]!))}>
        <Button icon={FileUp}>Take the columns from a file…</Button>
      </FileTrigger>
    </div>
  );
}
