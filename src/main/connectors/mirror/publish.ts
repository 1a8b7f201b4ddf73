import { open } from 'node:fs/promises';
import { DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { mirrorEndpoint, type MirrorReport, type MirrorSettings } from '../../../shared/mirror.ts';
import { readJson, writeJson } from '../../engine/lake/json-file.ts';
import { recordsPath } from '../../engine/lake/paths.ts';
import { withSnapshot } from '../../engine/write/snapshot.ts';
import { partPath } from '../../engine/write/table-files.ts';
import { bareTag, type Bucket, listObjects, noteFailure, TRANSFERS } from './bucket.ts';

/** What was published where. A part's id changes whenever its bytes do. */
interface Published {
  place: string;
  objects: [key: string, { part: string; etag: string }][];
}

const recordPath = (lake: string) => recordsPath(lake, 'mirror', 'published.json');

async function upload({ client, name, signal }: Bucket, key: string, path: string): Promise<string> {
  // One handle for the size and the bytes, since a commit may replace the file meanwhile.
  await using file = await open(path);
  const { size } = await file.stat();
  const command = new PutObjectCommand({
    Bucket: name,
    Key: key,
    Body: file.createReadStream(),
    ContentLength: size,
  });
  return bareTag((await client.send(command, { abortSignal: signal })).ETag ?? '');
}

/**
 * Makes the bucket's copy of `warehouse/` match the tables. A file that a table has lost is removed there too, or
 * readers would count its rows twice; but only if the mirror put it there.
 */
export async function publish(lake: string, settings: MirrorSettings, bucket: Bucket, report: MirrorReport) {
  const { publish_prefix: prefix } = settings;
  if (!prefix) return;
  const place = `${mirrorEndpoint(settings)}/${settings.bucket}/${prefix}`;
  const earlier = readJson<Published>(recordPath(lake));
  const published = new Map(earlier?.place === place ? earlier.objects : []);
  const remote = new Map<string, string>();
  for await (const page of listObjects(bucket, prefix))
    for (const { key, etag } of page) remote.set(key, etag);
  const limit = pLimit(TRANSFERS);

  try {
    const problems = await withSnapshot(lake, bucket.signal, async (manifests) => {
      const failures: MirrorReport['problems'] = [];
      const files = new Map(
        manifests.flatMap((manifest) =>
          manifest.parts.map((part) => [
            `${prefix}${manifest.slug}/${manifest.table}/${part.path}`,
            { part: part.id, path: partPath(lake, manifest, part) },
          ]),
        ),
      );
      const send = async (key: string, { part, path }: { part: string; path: string }) => {
        const known = published.get(key);
        if (known?.part === part && known.etag === remote.get(key)) return;
        const etag = await upload(bucket, key, path);
        published.set(key, { part, etag });
        remote.set(key, etag);
        report.uploaded++;
      };
      const withdraw = async (key: string) => {
        if (remote.get(key) === published.get(key)?.etag) {
          const command = new DeleteObjectCommand({ Bucket: bucket.name, Key: key });
          await bucket.client.send(command, { abortSignal: bucket.signal });
          report.withdrawn++;
        }
        published.delete(key);
      };
      await limit.map(files, ([key, file]) => send(key, file).catch(noteFailure(failures, bucket, key)));
      const lost = failures.length > 0 ? [] : [...published.keys()].filter((key) => !files.has(key));
      await limit.map(lost, (key) => withdraw(key).catch(noteFailure(failures, bucket, key)));
      return failures;
    });
    report.problems.push(...problems);
    bucket.signal.throwIfAborted();
  } finally {
    writeJson(recordPath(lake), { place, objects: [...published] } satisfies Published);
  }
}
