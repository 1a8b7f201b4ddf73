import { useState } from 'react';
import { call } from '../../../api/client.ts';
import { useQuery } from '../../../api/use-query.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { TextField } from '../../../ui/field.tsx';
import { ProblemCard } from '../../../ui/problem-card.tsx';
import { Checkbox } from '../../../ui/toggle.tsx';
import { FileWell } from './file-well.tsx';
import { openPipeline } from './open-pipeline.ts';
import styles from './pipelines.module.css';

export function ImportDialog({ path: dropped, onClose }: { path?: string; onClose: () => void }) {
  const [path, setPath] = useState(dropped);
  const [typedName, setName] = useState<string>();
  // Consent is to one file's hosts, and does not pass to the next file that is chosen.
  const [acceptedPath, setAcceptedPath] = useState<string>();
  const { data, problem, loading } = useQuery('pipelines.inspectBundle', path ? { path } : null);
  const bundle = problem || loading ? undefined : data;
  const name = typedName ?? bundle?.name ?? '';
  const acceptHosts = path !== undefined && acceptedPath === path;

  const run = async () =>
    openPipeline((await call('pipelines.import', { path: path!, name, acceptHosts })).slug);

  return (
    <Dialog
      title="Import a pipeline"
      size="md"
      onClose={onClose}
      submit={{ label: 'Import', isDisabled: !bundle || !name.trim(), run }}
    >
      <FileWell prompt="Drop a .tarn.json file that Tarn exported." path={path} onChoose={setPath} />
      {problem && <ProblemCard problem={problem} />}
      {bundle && <TextField label="Name" value={name} onChange={setName} />}
      {bundle && bundle.hosts.length > 0 && (
        <div className={styles.hosts}>
          <strong>This pipeline fetches from:</strong>
          <ul>
            {bundle.hosts.map((host) => (
              <li key={host}>
                <code>{host}</code>
              </li>
            ))}
          </ul>
          <Checkbox
            isSelected={acceptHosts}
            onChange={(accepts) => setAcceptedPath(accepts ? path : undefined)}
          >
            Let it connect to these
          </Checkbox>
          <span className="muted">
            Otherwise it connects nowhere until you accept them in its Imports tab.
          </span>
        </div>
      )}
    </Dialog>
  );
}
