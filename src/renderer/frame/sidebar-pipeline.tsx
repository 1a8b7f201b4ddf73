import { ChevronRight, Table2 } from 'lucide-react';
import { useState } from 'react';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { PipelineStateIcon } from '../features/pipeline/pipeline-state.tsx';
import { Link } from '../navigation/link.tsx';
import { useRoute } from '../navigation/navigate.ts';
import { slugOf } from '../navigation/routes.ts';
import { Spacer } from '../ui/layout.tsx';
import { formatCompact } from '../ui/format.ts';
import { homeRoute } from './registry.ts';
import styles from './sidebar.module.css';

export function SidebarPipeline({ pipeline }: { pipeline: PipelineSummary }) {
  const { slug, name, tables } = pipeline;
  const [isOpen, setOpen] = useState(true);
  const route = useRoute();
  const isHere = slugOf(route) === slug;
  const shownTable = isHere && 'table' in route ? route.table : undefined;

  return (
    <li className={styles.pipeline}>
      <button
        type="button"
        className={styles.twisty}
        aria-label={`Tables of ${name}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight />
      </button>
      <Link to={homeRoute(pipeline)} className={styles.row} aria-current={isHere && !shownTable && 'page'}>
        <span className="truncate">{name}</span>
        <Spacer />
        <PipelineStateIcon pipeline={pipeline} />
      </Link>
      <ul hidden={!isOpen}>
        {tables.map((table) => (
          <li key={table.id}>
            <Link
              to={{ screen: 'table', slug, table: table.id }}
              className={styles.row}
              aria-current={shownTable === table.id && 'page'}
            >
              <Table2 />
              <span className="truncate">{table.name}</span>
              <span className={styles.count}>{table.rows ? formatCompact(table.rows) : null}</span>
            </Link>
          </li>
        ))}
      </ul>
    </li>
  );
}
