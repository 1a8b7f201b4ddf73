import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { isNumberKind } from '../../../shared/result.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Table } from '../../ui/table.tsx';
import { cellText } from '../viewer/grid/cell-text.ts';
import { type GridRow, gridRows } from '../viewer/grid/rows.ts';

const ROWS = 5;
const COLUMNS = 12;
const WIDEST_CELL = 280;

/** A glimpse of a table, without the weight of the grid. */
export function FirstRows({ slug, table }: { slug: string; table: PipelineSummary['tables'][number] }) {
  const source = { kind: 'table', slug, table: table.id } as const;
  const query = useQuery('viewer.rows', { source, view: {}, from: 0, count: ROWS }, ['tables.changed']);
  const title = `First rows of ${table.name}`;
  const open = (
    <Button variant="ghost" size="sm" onPress={() => navigate({ screen: 'table', slug, table: table.id })}>
      All rows
    </Button>
  );
  return (
    <Card title={title} actions={open} flush>
      <Loaded query={query}>
        {(page) => (
          <Table
            label={title}
            rows={gridRows(page)}
            rowKey={(_, index) => index}
            columns={page.columns.slice(0, COLUMNS).map((column, index) => ({
              header: column.name,
              numeric: isNumberKind(column.kind),
              cell: ({ cells }: GridRow) => (
                <div
                  style={{ maxWidth: WIDEST_CELL }}
                  className={`truncate ${cells[index] === null ? 'muted' : ''}`}
                >
                  {cellText(cells[index] ?? null, column)}
                </div>
              ),
            }))}
          />
        )}
      </Loaded>
    </Card>
  );
}
