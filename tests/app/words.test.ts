import { describe, expect, it } from 'vitest';
import { describeRun } from '../../src/renderer/features/runs/run-words.ts';
import { formatBytes, formatDuration, formatMoney, formatRelative } from '../../src/renderer/ui/format.ts';
import { NO_COUNTS, type Run } from '../../src/shared/run.ts';

const RUN: Run = {
  ...NO_COUNTS,
  id: '1',
  pipeline: 'shop',
  status: 'completed',
  trigger: 'watch',
  full: false,
  started_at: '2026-05-01T00:00:00Z',
  duration_ms: 1,
  problems: [],
  nodes: [],
};
const about = (file: string) => ({ code: 'unreadable-value', message: 'Bad.', file });

describe('a run in words', () => {
  it.each<[Partial<Run>, string]>([
    [{}, 'Nothing new'],
    [{ rows_out: 190, rows_deduped: 22 }, '190 new, 22 already there'],
    [{ rows_out: 5, full: true }, '5 written'],
    [{ rows_filtered: 2, rows_removed: 3 }, '2 filtered out, 3 removed'],
    [
      { status: 'attention', rows_out: 1, problems: [about('a'), about('a'), about('b')] },
      '1 new, 2 files held back',
    ],
    [{ status: 'failed', rows_out: 1, problems: [about('a')] }, 'Bad.'],
  ])('%j is "%s"', (change, words) => {
    expect(describeRun({ ...RUN, ...change })).toBe(words);
  });
});

describe('formats', () => {
  it('keeps every digit of an amount that is given as text', () => {
    expect(formatMoney('90071992547409931.25', 'not a code').replaceAll(/\D/g, '')).toBe(
      '9007199254740993125',
    );
  });

  it('chooses units', () => {
    expect([0, 999, 12_000, 3e9].map(formatBytes)).toEqual(['0 B', '999 B', '12 kB', '3 GB']);
    expect([84, 12_000, 59_900, 125_000].map(formatDuration)).toEqual([
      '84 ms',
      '12 s',
      '1 min 0 s',
      '2 min 5 s',
    ]);
    expect([-20, -300, 7200].map((seconds) => formatRelative(seconds * 1000, 0))).toEqual([
      'just now',
      '5 minutes ago',
      'in 2 hours',
    ]);
  });
});
