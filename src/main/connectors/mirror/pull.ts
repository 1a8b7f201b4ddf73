import { createHash } from 'node:crypto';
import { createWriteStream, lstatSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { GetObjectCommand } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import type { MirrorReport, MirrorSettings } from '../../../shared/mirror.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { hashFile } from '../../engine/lake/file-hash.ts';
import { readJson, writeJson } from '../../engine/lake/json-file.ts';
import { lakePath, recordsPath } from '../../engine/lake/paths.ts';
import { bareTag, type Bucket, listObjects, noteFailure, type RemoteObject, TRANSFERS } from './bucket.ts';
import { destinationOf, mirrorFolder } from './destination.ts';

/** A file that the mirror brought. It may replace the file only while that still has one of these hashes. */
interface Brought {
  etag: string;
  md5: string;
  /** What it replaced, which is still there if Tarn was stopped between noting and moving. */
  replaces?: string;
  bytes: number;
  modifiedAt: number;
}

interface Download {
  path: string;
  staged: string;
  brought: Brought;
}

const recordPath = (lake: string) => recordsPath(lake, 'mirror', 'pulled.json');

/** The hash of what is at a path, if anything is. An untouched file is not read again. */
async function localHash(path: string, brought: Brought | undefined): Promise<string | undefined> {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) return 'not a file';
  const untouched = stats.size === brought?.bytes && stats.mtimeMs === brought.modifiedAt;
  return untouched ? brought.md5 : hashFile(path, 'md5');
}

const inTheWay = (file: string) =>
  new ProblemError({
    code: 'mirror-conflict',
    message: 'The bucket has another version of this file, which was made or edited here and so is kept.',
    hint: "Move or delete the file to get the bucket's version.",
    file,
  });

/** Downloads beside the destination under a hidden name, which no source reads. */
async function stage(
  bucket: Bucket,
  object: RemoteObject,
  path: string,
  replaces?: string,
): Promise<Download> {
  const { client, name, signal } = bucket;
  const staged = join(dirname(path), `.${createHash('md5').update(basename(path)).digest('hex')}.part`);
  mkdirSync(dirname(path), { recursive: true });
  rmSync(staged, { force: true });
  try {
    const reply = await client.send(new GetObjectCommand({ Bucket: name, Key: object.key }), {
      abortSignal: signal,
    });
    await pipeline(reply.Body as Readable, createWriteStream(staged, { flags: 'wx', flush: true }), {
      signal,
    });
    const { size, mtimeMs } = statSync(staged);
    if (size !== (reply.ContentLength ?? object.bytes)) throw new Error('the download was cut short.');
    const etag = bareTag(reply.ETag ?? object.etag);
    return {
      path,
      staged,
      brought: { etag, md5: await hashFile(staged, 'md5'), replaces, bytes: size, modifiedAt: mtimeMs },
    };
  } catch (error) {
    rmSync(staged, { force: true });
    throw error;
  }
}

/** Brings new and changed objects into the mirror's folder. It deletes nothing, and replaces only its own files. */
export async function pull(lake: string, settings: MirrorSettings, bucket: Bucket, report: MirrorReport) {
  const folder = mirrorFolder(lake, settings.folder);
  const record = new Map(readJson<[string, Brought][]>(recordPath(lake)));
  const checked = new Set<string>();
  const limit = pLimit(TRANSFERS);

  async function consider(object: RemoteObject): Promise<Download | undefined> {
    bucket.signal.throwIfAborted();
    const path = destinationOf(lake, folder, object.key.slice(settings.prefix.length), checked);
    const brought = record.get(lakePath(lake, path));
    const local = await localHash(path, brought);
    // The tag of an object that was uploaded in one piece is its MD5.
    const current = local === object.etag || (brought?.etag === object.etag && local === brought.md5);
    if (current) report.unchanged++;
    else if (local === undefined || local === brought?.md5 || local === brought?.replaces) {
      return stage(bucket, object, path, local);
    } else throw inTheWay(lakePath(lake, path));
    return undefined;
  }

  /** The file is looked at again: a page of downloads takes long enough for someone to have edited it. */
  async function place({ path, staged, brought }: Download, before: Brought | undefined): Promise<void> {
    try {
      if ((await localHash(path, before)) !== brought.replaces) throw inTheWay(lakePath(lake, path));
      renameSync(staged, path);
      report.downloaded++;
    } finally {
      rmSync(staged, { force: true });
    }
  }

  const { publish_prefix: published } = settings;
  for await (const page of listObjects(bucket, settings.prefix)) {
    const objects = page.filter(({ key }) => !published || !key.startsWith(published));
    report.listed += objects.length;
    const results = await limit.map(objects, (object) =>
      consider(object).catch(noteFailure(report.problems, bucket, object.key)),
    );
    const downloads = results.filter((download) => download !== undefined);
    const before = downloads.map(({ path }) => record.get(lakePath(lake, path)));
    for (const { path, brought } of downloads) record.set(lakePath(lake, path), brought);
    if (downloads.length > 0) writeJson(recordPath(lake), [...record]);
    for (const [index, download] of downloads.entries()) {
      await place(download, before[index]).catch(
        noteFailure(report.problems, bucket, basename(download.path)),
      );
    }
    bucket.signal.throwIfAborted();
  }
}
