import { useState } from 'react';
import type { DashboardResult, FilterState } from '../../../shared/api/dashboards.ts';
import type { Days } from '../../../shared/api/statements.ts';
import { monthsIn } from '../../../shared/period.ts';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { Row } from '../../ui/layout.tsx';
import { FilterSelect, type Option, Select } from '../../ui/select.tsx';
import { Segmented } from '../../ui/toggle.tsx';
import styles from './dashboards.module.css';
import { formatMonth, formatRange } from './figures.ts';

const CUSTOM = 'custom';
const MOST_SEGMENTS = 4;
const MONTHS_OFFERED = 36;

function DatesDialog({
  days,
  onChoose,
  onClose,
}: {
  days: Days;
  onChoose: (id: string) => void;
  onClose: () => void;
}) {
  const [from, setFrom] = useState(days.from);
  const [to, setTo] = useState(days.to);
  const error = from && to && from > to ? 'The last day is before the first.' : undefined;
  return (
    <Dialog
      title="Choose dates"
      submit={{ label: 'Show', isDisabled: !from || !to || !!error, run: () => onChoose(`${from}..${to}`) }}
      onClose={onClose}
    >
      <Row gap={3}>
        <TextField label="First day" type="date" value={from} onChange={setFrom} />
        <TextField label="Last day" type="date" value={to} onChange={setTo} error={error} />
      </Row>
    </Dialog>
  );
}

function PeriodSelect(props: {
  period: NonNullable<DashboardResult['period']>;
  onChange: (id: string) => void;
}) {
  const { period, onChange } = props;
  const months = monthsIn(period.data);
  const options: Option[] = [
    ...[12, 6, 3].map((count) => ({ id: `${count}m`, label: `Last ${count} months` })),
    { id: 'all', label: 'All time' },
    { id: CUSTOM, label: 'Choose dates…' },
    ...[...new Set(months.map((month) => month.slice(0, 4)))].map((year) => ({ id: year, label: year })),
    ...months.slice(0, MONTHS_OFFERED).map((month) => ({ id: month, label: formatMonth(month) })),
  ];
  if (!options.some(({ id }) => id === period.id)) options.unshift({ id: period.id, label: 'Chosen dates' });
  const choose = (id: string) =>
    id === CUSTOM
      ? openDialog((close) => <DatesDialog days={period} onChoose={onChange} onClose={close} />)
      : onChange(id);
  return <Select label="Period" hideLabel options={options} value={period.id} onChange={choose} />;
}

function Filter({
  filter,
  onChange,
}: {
  filter: FilterState;
  onChange: (value: string | undefined) => void;
}) {
  const { label, required, value } = filter;
  // A control's ids cannot be empty, nor be its word for "any", so options go by their place.
  const options = filter.options.map((text, index) => ({
    id: `${index}`,
    label: text || `No ${label.toLowerCase()}`,
  }));
  const chosen = value === null ? undefined : `${filter.options.indexOf(value)}`;
  const control = { label, options, onChange: (id?: string) => onChange(id && filter.options[Number(id)]) };
  if (!required) return <FilterSelect {...control} value={chosen} />;
  if (options.length < 2 || chosen === undefined) return null;
  if (options.length <= MOST_SEGMENTS) return <Segmented {...control} value={chosen} />;
  return <Select {...control} hideLabel value={chosen} />;
}

interface FiltersProps {
  result: DashboardResult;
  onChange: (name: string, value: string | undefined) => void;
}

export function Filters({ result: { period, filters }, onChange }: FiltersProps) {
  return (
    <>
      {period && <PeriodSelect period={period} onChange={(id) => onChange('period', id)} />}
      {filters.map((filter) => (
        <Filter key={filter.id} filter={filter} onChange={(value) => onChange(filter.id, value)} />
      ))}
      {period && <span className={styles.range}>{formatRange(period)}</span>}
    </>
  );
}
