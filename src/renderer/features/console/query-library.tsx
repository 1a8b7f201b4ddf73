import { FileCode2, Table2, Trash2 } from 'lucide-react';
import { Button, Disclosure, DisclosurePanel } from 'react-aria-components';
import type { CatalogTable, SavedQuery } from '../../../shared/api/queries.ts';
import type { Query } from '../../api/use-query.ts';
import { IconButton } from '../../ui/button.tsx';
import { sqlName } from '../viewer/sql-name.ts';
import styles from './console.module.css';

interface QueryLibraryProps {
  saved: readonly SavedQuery[];
  /** The name of the saved query that is being edited. */
  current: string | undefined;
  tables: Query<CatalogTable[]>;
  onOpen: (query: SavedQuery) => void;
  onDelete: (query: SavedQuery) => void;
  onInsert: (text: string) => void;
}

export const catalogName = ({ slug, table }: CatalogTable) => (slug ? sqlName(slug, table) : sqlName(table));

/** The saved queries, and the tables with their columns. */
export function QueryLibrary({ saved, current, tables, onOpen, onDelete, onInsert }: QueryLibraryProps) {
  return (
    <aside className={styles.library} aria-label="Saved queries and tables">
      <h2>Saved queries</h2>
      {saved.length === 0 && <p>Save a query to find it here.</p>}
      {saved.map((query) => (
        <div key={query.name} className={styles.saved}>
          <Button className={styles.item} aria-current={query.name === current} onPress={() => onOpen(query)}>
            <FileCode2 />
            <span className="truncate">{query.name}</span>
          </Button>
          <IconButton
            size="sm"
            icon={Trash2}
            label={`Delete ${query.name}`}
            onPress={() => onDelete(query)}
          />
        </div>
      ))}
      <h2>Tables</h2>
      {tables.problem && <p>{tables.problem.message}</p>}
      {tables.data?.length === 0 && <p>The lake has none yet.</p>}
      {tables.data?.map((table) => (
        <Disclosure key={catalogName(table)}>
          <Button slot="trigger" className={styles.item}>
            <Table2 />
            <span className="truncate">{catalogName(table)}</span>
          </Button>
          <DisclosurePanel className={styles.columns}>
            {table.columns.map(({ name, type }) => (
              <Button key={name} className={styles.item} onPress={() => onInsert(sqlName(name))}>
                <span className="truncate">{name}</span>
                <small className="truncate">{type?.toLowerCase()}</small>
              </Button>
            ))}
          </DisclosurePanel>
        </Disclosure>
      ))}
    </aside>
  );
}
