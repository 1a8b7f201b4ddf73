import { ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';
import { hostOf } from '../../../shared/config/hosts.ts';
import { mirrorEndpoint, type MirrorObject, type MirrorSettings } from '../../../shared/mirror.ts';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { DEFAULT_TIMEOUT_SECONDS, reasonOf } from '../connection.ts';
import { Secrets } from '../secrets/secrets.ts';

/** Transfers that run side by side. */
export const TRANSFERS = 8;
const CONNECT_TIMEOUT_MS = 10_000;

export interface RemoteObject extends MirrorObject {
  etag: string;
}

export interface Bucket {
  client: S3Client;
  name: string;
  signal: AbortSignal;
}

/** All that the SDK would otherwise look for in the environment, in files or at a metadata address is given. */
function createClient(settings: MirrorSettings, secrets: Secrets): S3Client {
  const { endpoint, region, access_key_id: id = '', secret_access_key: key = '' } = settings;
  return new S3Client({
    region,
    endpoint: mirrorEndpoint(settings),
    forcePathStyle: endpoint !== undefined,
    defaultsMode: 'standard',
    useFipsEndpoint: false,
    useDualstackEndpoint: false,
    credentials: { accessKeyId: secrets.fill(id), secretAccessKey: secrets.fill(key) },
    ...(key === '' && { signer: { sign: (request) => Promise.resolve(request) } }),
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: CONNECT_TIMEOUT_MS, socketTimeout: DEFAULT_TIMEOUT_SECONDS * 1000 },
  });
}

/** Opens the mirror's bucket for `work`. `given` holds secrets that are typed and not yet stored. */
export async function withBucket<T>(
  settings: MirrorSettings,
  signal: AbortSignal,
  work: (bucket: Bucket, secrets: Secrets) => Promise<T>,
  given?: Record<string, string>,
): Promise<T> {
  const address = mirrorEndpoint(settings);
  const secrets = await Secrets.open([settings.access_key_id, settings.secret_access_key], address, given);
  const client = createClient(settings, secrets);
  try {
    return await secrets.guard('mirror', signal, () =>
      work({ client, name: settings.bucket, signal }, secrets).catch((error: unknown) => {
        if (error instanceof ProblemError) throw error;
        throw new ProblemError({
          code: 'mirror',
          message: `The bucket ${settings.bucket} at ${hostOf(address)} could not be mirrored: ${reasonOf(error)}`,
        });
      }),
    );
  } finally {
    client.destroy();
  }
}

/** The objects under a prefix, a page at a time. Keys that stand for folders are left out. */
export async function* listObjects({ client, name, signal }: Bucket, prefix: string) {
  let token: string | undefined;
  do {
    const command = new ListObjectsV2Command({ Bucket: name, Prefix: prefix, ContinuationToken: token });
    const { Contents = [], NextContinuationToken } = await client.send(command, { abortSignal: signal });
    yield Contents.map(({ Key = '', ETag = '', Size = 0 }): RemoteObject => ({
      key: Key,
      etag: bareTag(ETag),
      bytes: Size,
    })).filter(({ key }) => key.startsWith(prefix) && !key.endsWith('/'));
    token = NextContinuationToken;
  } while (token);
}

export const bareTag = (etag: string) => etag.replaceAll('"', '');

/** Notes why one object did not move, so that the others still do. */
export function noteFailure(problems: Problem[], { signal }: Bucket, key: string) {
  return (error: unknown) => {
    if (signal.aborted) return;
    const failure = { code: 'mirror', message: `${key} was not transferred: ${reasonOf(error)}` };
    problems.push(error instanceof ProblemError ? error.problem : failure);
  };
}
