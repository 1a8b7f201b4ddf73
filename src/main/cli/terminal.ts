import { describePlace, type Problem } from '../../shared/problem.ts';

/** Control characters and changes of writing direction, with which a file's text could drive a terminal. */
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text that is safe to show on one line of a terminal. The escapes are JSON's, so JSON keeps its meaning. */
export const plain = (text: string) => text.replace(UNSAFE, escape);

/** One line of a command's result. */
export function print(line: string): void {
  process.stdout.write(`${plain(line)}\n`);
}

export const printJson = (value: unknown) => print(JSON.stringify(value));

/** One line for the person, kept apart from the result. */
export function tell(line: string): void {
  process.stderr.write(`${plain(line)}\n`);
}

export function printProblem(problem: Problem, write = tell): void {
  const place = describePlace(problem);
  const [first, ...rest] = problem.message.split('\n');
  write(place ? `${place}: ${first}` : (first ?? ''));
  for (const line of [...rest, ...(problem.hint?.split('\n') ?? [])]) write(`  ${line}`);
}

/** Rows of text in aligned columns. */
export function printColumns(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? []).map((_, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0),
  );
  for (const row of cells)
    print(
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}
