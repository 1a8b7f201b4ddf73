import { randomUUID } from 'node:crypto';
import { constants, lstatSync, renameSync, rmSync } from 'node:fs';
import { access, copyFile, mkdir, realpath, rm, stat } from 'node:fs/promises';
import { basename, join, parse, sep } from 'node:path';
import type { Params, Result } from '../../../shared/api/contract.ts';
import type { Source } from '../../../shared/config/source.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { namesIn } from '../../engine/lake/json-file.ts';
import { withLock } from '../../engine/lake/lock.ts';
import { lakePath } from '../../engine/lake/paths.ts';
import { isIgnoredName, sourceFolder } from '../../engine/read/list-files.ts';
import type { ServiceContext } from '../context.ts';
import { chooseSource } from './choose-source.ts';
import { hashFile } from '../../engine/lake/file-hash.ts';

/** Held from the moment that added files appear until the run that reads them has ended. */
export const ADDING_LOCK = 'adding';

/** What no folder's name can hold on one system or another. */
const UNFIT_FOR_FOLDER = /[\\/:*?"<>|\p{Cc}]|[. ]$|^$/u;

const HIDDEN_COPY = /^\.adding-[\da-f-]{36}$/;
const ABANDONED_AFTER_MS = 3_600_000;

const refusal = (message: string, hint?: string) => new ProblemError({ code: 'usage', message, hint });

async function checkFile(path: string): Promise<void> {
  const stats = await access(path, constants.R_OK).then(
    () => stat(path),
    () => undefined,
  );
  if (!stats) throw refusal(`There is no file ${path} that can be read.`);
  if (!stats.isFile()) throw refusal(`${path} is not a file.`, 'Add the files in a folder, not the folder.');
  if (isIgnoredName(basename(path))) {
    throw refusal(
      `${basename(path)} is named like a hidden or unfinished file.`,
      'Let it finish downloading, or rename it.',
    );
  }
}

function checkAccount(account: string): void {
  if (!UNFIT_FOR_FOLDER.test(account) && !isIgnoredName(account)) return;
  throw refusal(
    `"${account}" cannot name an account's folder.`,
    'Leave out \\ / : * ? " < > | and any dot at either end.',
  );
}

/** Removes the hidden copies of a command that was killed. A recent one may be another's, still being made. */
function clearAbandonedCopies(folder: string): void {
  for (const path of namesIn(folder).flatMap((name) => (HIDDEN_COPY.test(name) ? join(folder, name) : []))) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.ctimeMs > ABANDONED_AFTER_MS) rmSync(path, { force: true });
  }
}

/** Gives a hidden copy the first free name. A file of that name with the same bytes is the file itself. */
async function reveal(copy: string, wanted: string): Promise<string> {
  const { dir, name, ext } = parse(wanted);
  const { size } = await stat(copy);
  for (let count = 0; ; count++) {
    const path = count === 0 ? wanted : join(dir, `${name} (${count})${ext}`);
    const taken = lstatSync(path, { throwIfNoEntry: false });
    if (!taken) renameSync(copy, path);
    if (
      !taken ||
      (taken.isFile() && taken.size === size && (await hashFile(path)) === (await hashFile(copy)))
    )
      return path;
  }
}

/** A folder named like `2025` or `old` is taken for filing, not for an account, so the config has to say it. */
async function pinAccount(
  { lake, configs }: ServiceContext,
  slug: string,
  source: Source,
  files: string[],
  account: string,
) {
  if (source.format !== 'bank_statement') return;
  const { folderAccount } = await import('../../engine/read/statements/user-choices.ts');
  const index = configs.load(slug).source_containers.findIndex(({ id }) => id === source.id);
  const edits = files
    .map((file) => lakePath(sourceFolder(lake, source), join(lake, file)))
    .filter((name) => folderAccount(name) !== account)
    .map((name) => ({ path: ['source_containers', index, 'files', name, 'account'], value: account }));
  if (edits.length > 0) configs.edit(slug, edits);
}

/** Copies files into a source's folder, where none is seen half copied, and runs the pipeline. */
export async function addFiles(
  context: ServiceContext,
  params: Params<'files.add'>,
  signal: AbortSignal,
): Promise<Result<'files.add'>> {
  const { lake, queue } = context;
  const { slug, source } = chooseSource(context, params);
  if (params.account !== undefined) checkAccount(params.account);
  for (const path of params.paths) await checkFile(path);

  const folder = join(sourceFolder(lake, source), params.account ?? '');
  await mkdir(folder, { recursive: true });
  clearAbandonedCopies(folder);
  const realFolder = (await realpath(folder)) + sep;
  const copies = params.paths.map((path) => ({ path, copy: join(folder, `.adding-${randomUUID()}`) }));
  try {
    for (const { path, copy } of copies) {
      signal.throwIfAborted();
      await copyFile(path, copy, constants.COPYFILE_FICLONE);
    }
    return await withLock(lake, ADDING_LOCK, signal, async () => {
      const files = [];
      for (const { path, copy } of copies) {
        // A file that is in the folder already keeps its place, so that it is not read twice.
        const real = await realpath(path);
        const name = real.startsWith(realFolder) ? real.slice(realFolder.length) : basename(path);
        files.push(lakePath(lake, await reveal(copy, join(folder, name))));
      }
      if (params.account !== undefined) await pinAccount(context, slug, source, files, params.account);
      return { files, run: await queue.run(slug, { trigger: 'manual' }) };
    });
  } finally {
    await Promise.all(copies.map(({ copy }) => rm(copy, { force: true })));
  }
}
