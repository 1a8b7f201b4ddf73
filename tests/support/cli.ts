import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';

/** `npm test` has just built, so it tests what ships. A bare `vitest` runs the source, which is never stale. */
const ENTRY = packagePath(
  process.env.npm_lifecycle_event === 'test' ? 'bin/tarn.js' : 'src/main/cli/main.ts',
);

export interface CliOptions {
  env?: Record<string, string>;
  cwd?: string;
  /** Written to its standard input. */
  input?: string;
  /** A program, with its arguments, that starts Node. */
  through?: string[];
}

/** Starts `tarn` on a lake. Whoever calls this stops it. */
export function spawnTarn(
  lake: string,
  args: string[],
  { env, cwd, input = '', through = [] }: CliOptions = {},
) {
  const [program, ...rest] = [...through, process.execPath, ENTRY, ...args];
  const child = spawn(program, rest, {
    cwd,
    env: { ...process.env, TARN_LAKE: lake, ...env },
  });
  const closed = once(child, 'close');
  const tarn = {
    child,
    stdout: '',
    stderr: '',
    /** Each line of its output so far, as JSON. */
    json: () =>
      tarn.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    exited: async () => (await closed)[0] as number | null,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return tarn.exited();
    },
    /** Waits until either stream has shown `pattern`, and gives the match. */
    async waitFor(pattern: RegExp): Promise<string> {
      const find = () => pattern.exec(tarn.stdout + tarn.stderr)?.[0];
      await vi.waitUntil(() => find() ?? child.stdout.closed, { timeout: 50_000, interval: 20 });
      return find() ?? expect.fail(`tarn ended without printing ${pattern}:\n${tarn.stderr}`);
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (tarn.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (tarn.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  return tarn;
}

/** Starts a command that goes on, such as `watch`, and stops it when the test ends. */
export function startTarn(lake: string, args: string[], options?: CliOptions) {
  const tarn = spawnTarn(lake, args, options);
  onTestFinished(() => tarn.stop());
  return tarn;
}

/** Runs a command to its end. */
export async function tarn(lake: string, args: string[], options?: CliOptions) {
  const started = spawnTarn(lake, args, options);
  const code = await started.exited();
  return { code, stdout: started.stdout, stderr: started.stderr, json: started.json };
}
