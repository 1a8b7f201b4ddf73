import { CircleAlert } from 'lucide-react';
import { useEditor } from './editor-context.ts';
import styles from './editor.module.css';
import { explain } from './form/form-context.ts';
import { NODE_KINDS, nodeAt } from './model/nodes.ts';

const SHOWN = 100;

/** Every problem of the draft, each a way to its place. */
export function ProblemList() {
  const { config, problems, reveal } = useEditor();
  if (problems.length === 0) return null;
  return (
    <ul aria-label="Problems" className={styles.problems}>
      {problems.slice(0, SHOWN).map((problem, index) => {
        const node = nodeAt(config, problem.path ?? '');
        return (
          <li key={index}>
            <button type="button" onClick={() => reveal(problem.path ?? '')}>
              <CircleAlert />
              <span>{explain(problem)}</span>
              {node && <span className="muted">{`${NODE_KINDS[node.kind].label} ${node.name}`}</span>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
