import type { Cell } from '../../../../shared/api/dashboards.ts';
import { isNumberKind } from '../../../../shared/result.ts';
import { formatCount } from '../../../ui/format.ts';
import { type Column, Table } from '../../../ui/table.tsx';
import { drillInto, formatCell, type Shown } from '../figures.ts';
import { FigureButton } from './figure-button.tsx';
import styles from './panels.module.css';

export function TablePanel(shown: Shown) {
  const { panel, onDrill } = shown;
  const columns = panel.columns.map((column, index): Column<Cell[]> => ({
    header: column.name,
    numeric: isNumberKind(column.kind),
    grow: index === 0,
    cell: (row) => (
      <FigureButton
        onPress={
          onDrill && row[index] !== null && (index === 0 || isNumberKind(column.kind))
            ? () => drillInto(shown, row)
            : undefined
        }
      >
        {formatCell(shown, row[index] ?? null, column)}
      </FigureButton>
    ),
  }));
  return (
    <div className={styles.table}>
      <Table label={panel.title} columns={columns} rows={panel.rows} rowKey={(_, index) => index} />
      {panel.total > panel.rows.length && (
        <p>
          The first {formatCount(panel.rows.length)} of {formatCount(panel.total)} rows
        </p>
      )}
    </div>
  );
}
