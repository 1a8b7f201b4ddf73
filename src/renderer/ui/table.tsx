import type { Key, MouseEvent, ReactNode } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import styles from './table.module.css';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Right-aligned, in tabular figures. */
  numeric?: boolean;
  /** Takes the spare width, and cuts its text short when there is none. */
  grow?: boolean;
  hideHeader?: boolean;
  /** Left out in a narrow window. */
  optional?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => Key;
  /** A click anywhere on a row follows its first link. */
  linked?: boolean;
}

function followFirstLink({ target, currentTarget }: MouseEvent) {
  const isOnRow = target instanceof Element && currentTarget.contains(target) && !target.closest('a, button');
  if (isOnRow) currentTarget.querySelector('a')?.click();
}

const look = ({ numeric, grow, optional }: Column<never>) => ({
  'data-numeric': numeric,
  'data-grow': grow,
  'data-optional': optional,
});

/** A plain table, for up to a few hundred rows. */
export function Table<Row>({ label, columns, rows, rowKey, linked }: TableProps<Row>) {
  return (
    // Without a link to focus, the keyboard needs the frame itself in order to scroll.
    <div className={styles.scroller} tabIndex={linked ? undefined : 0}>
      <table aria-label={label} className={styles.table} data-linked={linked}>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" {...look(column)}>
                {column.hideHeader ? <VisuallyHidden>{column.header}</VisuallyHidden> : column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            <tr key={rowKey(row, rowIndex)} onClick={linked ? followFirstLink : undefined}>
              {columns.map((column, index) => (
                <td key={index} {...look(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
