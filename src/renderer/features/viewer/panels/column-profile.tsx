import { Button } from 'react-aria-components';
import type { ColumnProfile as Profile } from '../../../../shared/api/viewer.ts';
import type { ResultColumn } from '../../../../shared/result.ts';
import { useQuery } from '../../../api/use-query.ts';
import { formatCount, plural } from '../../../ui/format.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { Select } from '../../../ui/select.tsx';
import { valueFilter } from '../controls/filter-words.ts';
import { cellText } from '../grid/cell-text.ts';
import type { Viewed } from '../use-viewed-rows.ts';
import { useView, useViewActions } from '../view-store.ts';
import styles from './panels.module.css';

const percent = new Intl.NumberFormat(undefined, { style: 'percent', maximumSignificantDigits: 3 });

interface Profiled {
  profile: Profile;
  column: ResultColumn;
}

function Facts({ profile: { rows, nulls, distinct, min, max }, column }: Profiled) {
  const facts = {
    Type: column.type.toLowerCase(),
    Rows: formatCount(rows),
    Nulls: nulls > 0 ? `${formatCount(nulls)} (${percent.format(nulls / rows)})` : '0',
    Distinct: formatCount(distinct),
    ...(min !== null && { Least: cellText(min, column), Greatest: cellText(max, column) }),
  };
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Histogram({ profile: { histogram, min, max }, column }: Profiled) {
  const tallest = Math.max(...histogram);
  return (
    <figure className={styles.section} aria-label="Histogram">
      <h3>Spread</h3>
      <div className={styles.histogram}>
        {histogram.map((rows, step) => (
          <span
            key={step}
            title={plural(rows, 'row')}
            style={{ height: rows && `max(2px, ${(100 * rows) / tallest}%)` }}
          />
        ))}
      </div>
      <figcaption className={styles.ends}>
        <span>{cellText(min, column)}</span>
        <span>{cellText(max, column)}</span>
      </figcaption>
    </figure>
  );
}

function TopValues({ profile: { top }, column, isGrouped }: Profiled & { isGrouped: boolean }) {
  const { addFilter } = useViewActions();
  return (
    <section className={styles.section} aria-label="Commonest values">
      <h3>Commonest values</h3>
      <div className={styles.top}>
        {top.map(({ value, rows }) => (
          <Button
            key={value}
            isDisabled={isGrouped}
            style={{ backgroundSize: `${(100 * rows) / top[0]!.rows}%` }}
            onPress={() => addFilter(valueFilter(column.name, value))}
          >
            <span className="truncate">{cellText(value, column) || '(empty)'}</span>
            <span className="muted figures">{formatCount(rows)}</span>
          </Button>
        ))}
      </div>
    </section>
  );
}

function ProfileOf({ viewed: { source, view }, column }: { viewed: Viewed; column: ResultColumn }) {
  const params = { source, view: { ...view, sort: [] }, column: column.name };
  return (
    <Loaded query={useQuery('viewer.profile', params, ['tables.changed'])}>
      {(profile) => (
        <>
          <Facts profile={profile} column={column} />
          {profile.histogram.length > 0 && <Histogram profile={profile} column={column} />}
          {(profile.top[0]?.rows ?? 0) > 1 && (
            <TopValues profile={profile} column={column} isGrouped={!!view.grouping} />
          )}
        </>
      )}
    </Loaded>
  );
}

/** One column of the rows that the filters keep. */
export function ColumnProfile({ viewed }: { viewed: Viewed }) {
  const profiled = useView((state) => state.profiled);
  const { set } = useViewActions();
  const { columns } = viewed.feed;
  const column = columns.find(({ name }) => name === profiled) ?? columns[0]!;
  return (
    <>
      <Select
        label="Column to profile"
        hideLabel
        options={columns.map(({ name }) => ({ id: name, label: name }))}
        value={column.name}
        onChange={(name) => set({ profiled: name })}
      />
      <ProfileOf key={column.name} viewed={viewed} column={column} />
    </>
  );
}
