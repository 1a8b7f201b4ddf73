import type { ColumnRoles, Reading, ReadingChoices, TableSample } from '../../../shared/bank-reading.ts';
import { DATE_ORDER_NAMES, SIGN_NAMES } from '../../../shared/statement-words.ts';
import { NumberField } from '../../ui/field.tsx';
import { type Option, Select } from '../../ui/select.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import styles from './statements.module.css';

type Role = keyof ColumnRoles;
type Listed = Exclude<keyof ReadingChoices, 'columns' | 'header_line'>;

const ROLE_NAMES: Record<Role, string> = {
  date: 'Date',
  booking_date: 'Booking date',
  description: 'Description',
  counterparty: 'Other party',
  payer: 'Payer',
  payee: 'Payee',
  amount: 'Amount',
  second_amount: 'Second amount',
  debit: 'Money out',
  credit: 'Money in',
  direction: 'In or out',
  fee: 'Fee',
  currency: 'Currency',
  balance: 'Balance',
  bank_id: 'Bank’s id',
  account: 'Account number',
  status: 'Status',
};

const ROLES = Object.keys(ROLE_NAMES) as Role[];
const ENCODINGS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16',
  'windows-1252': 'Western European (1252)',
  'windows-1250': 'Central European (1250)',
  'iso-8859-2': 'Central European (ISO)',
  'windows-1257': 'Baltic (1257)',
  'windows-1251': 'Cyrillic (1251)',
  'windows-1253': 'Greek (1253)',
  'windows-1254': 'Turkish (1254)',
  'windows-874': 'Thai (874)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-kr': 'Korean (EUC-KR)',
  gb18030: 'Chinese (GB 18030)',
  big5: 'Chinese (Big5)',
};

const LISTS: { key: Listed; label: string; names: Record<string, string>; textOnly?: boolean }[] = [
  { key: 'date_order', label: 'Dates', names: DATE_ORDER_NAMES },
  { key: 'sign', label: 'Sign', names: SIGN_NAMES },
  {
    key: 'decimal_mark',
    label: 'Numbers',
    names: { '.': '1,234.56', ',': '1.234,56', cents: '123456, in cents' },
  },
  {
    key: 'delimiter',
    label: 'Separator',
    names: { ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar' },
    textOnly: true,
  },
  {
    key: 'encoding',
    label: 'Encoding',
    names: ENCODINGS,
    textOnly: true,
  },
];

const toOptions = (names: Record<string, string>): Option[] =>
  Object.entries(names).map(([id, label]) => ({ id, label }));

interface FieldsProps {
  /** What is in force: the user's choices over those that were detected. */
  current: Partial<Reading>;
  onChange: (choices: ReadingChoices) => void;
}

export function FormatFields({ current, onChange }: FieldsProps) {
  return (
    <div className={styles.fields}>
      {LISTS.filter(({ textOnly }) => !textOnly || (current.form ?? 'text') === 'text').map(
        ({ key, label, names }) => {
          const value = current[key] ?? null;
          const options = toOptions(value === null || value in names ? names : { ...names, [value]: value });
          return (
            <Select
              key={key}
              label={label}
              placeholder="Not known"
              options={options}
              value={value}
              onChange={(id) => onChange({ [key]: id })}
            />
          );
        },
      )}
      <NumberField
        label="Header line (0: none)"
        minValue={0}
        step={1}
        value={current.header_line ?? Number.NaN}
        onChange={(line) => onChange({ header_line: Number.isNaN(line) ? undefined : line })}
      />
    </div>
  );
}

/** Every role is spelled out, so that detection does not hand a freed one to another column. */
function assign(roles: ColumnRoles, column: number, role: Role | undefined): ColumnRoles {
  const next: ColumnRoles = { description: (roles.description ?? []).filter((other) => other !== column) };
  for (const each of ROLES) {
    if (each === 'description') continue;
    next[each] = each === role ? column : roles[each] === column ? null : (roles[each] ?? null);
  }
  if (role === 'description') next.description = [...next.description!, column].sort((a, b) => a - b);
  return next;
}

const UNUSED = 'unused';
const SAMPLE_CELLS = 3;

export function ColumnFields({ current, sample, onChange }: FieldsProps & { sample: TableSample }) {
  const roles = current.columns ?? {};
  const nameOf = (column: number) => sample.headers[column - 1] || `Column ${column}`;
  const valuesOf = (column: number) =>
    sample.rows.map(({ cells }) => cells[column - 1]?.trim()).filter(Boolean);
  const columns: Column<number>[] = [
    {
      header: 'Column',
      grow: true,
      cell: (column) => (
        <>
          {nameOf(column)}{' '}
          <span className="muted">{valuesOf(column).slice(0, SAMPLE_CELLS).join(' · ')}</span>
        </>
      ),
    },
    {
      header: 'Read as',
      cell: (column) => (
        <div className={styles.role}>
          <Select
            label={`Read ${nameOf(column)} as`}
            hideLabel
            options={toOptions({ [UNUSED]: 'Not used', ...ROLE_NAMES })}
            value={ROLES.find((role) => [roles[role]].flat().includes(column)) ?? UNUSED}
            onChange={(role) =>
              onChange({ columns: assign(roles, column, role === UNUSED ? undefined : (role as Role)) })
            }
          />
        </div>
      ),
    },
  ];
  return (
    <Table
      label="Columns"
      columns={columns}
      rows={sample.headers.map((_, index) => index + 1)}
      rowKey={(column) => column}
    />
  );
}
