import { FilePlus2, FolderOpen, type LucideIcon, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { Link } from '../../navigation/link.tsx';
import type { Route } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { plural } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { chooseFiles, FORMAT_NAMES } from '../add-files/add-files.tsx';
import styles from './pipeline.module.css';

interface EntryProps {
  icon: LucideIcon;
  to: Route;
  name: string;
  place: string;
  children: ReactNode;
}

function Entry({ icon: Icon, to, name, place, children }: EntryProps) {
  return (
    <Link to={to} className={styles.entry}>
      <span className={styles.entryIcon}>
        <Icon />
      </span>
      <span className={styles.entryText}>
        <span className="truncate">{name}</span>
        <small className="truncate">{place}</small>
      </span>
      <span className="muted figures">{children}</span>
    </Link>
  );
}

export function TablesCard({ pipeline: { slug, tables } }: { pipeline: PipelineSummary }) {
  return (
    <Card title="Tables" flush>
      {tables.map(({ id, name, rows }) => (
        <Entry
          key={id}
          icon={Table2}
          to={{ screen: 'table', slug, table: id }}
          name={name}
          place={`warehouse/${slug}/${id}/`}
        >
          {rows ? plural(rows, 'row') : 'No rows yet'}
        </Entry>
      ))}
    </Card>
  );
}

export function SourcesCard({ pipeline }: { pipeline: PipelineSummary }) {
  const add = !pipeline.sample && (
    <Button variant="ghost" size="sm" icon={FilePlus2} onPress={chooseFiles}>
      Add files
    </Button>
  );
  return (
    <Card title="Sources" actions={add} flush>
      {pipeline.sources.map(({ id, name, path_prefix, format }) => (
        <Entry
          key={id}
          icon={FolderOpen}
          to={{ screen: 'files', search: path_prefix }}
          name={name ?? id}
          place={path_prefix}
        >
          {FORMAT_NAMES[format]}
        </Entry>
      ))}
    </Card>
  );
}
