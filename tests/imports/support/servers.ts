import { type ChildProcess, execFile, execFileSync, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { S3Client } from '@aws-sdk/client-s3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { namesIn } from '../../../src/main/engine/lake/json-file.ts';
import { packagePath } from '../../../src/main/engine/lake/paths.ts';
import { findProgram } from '../../support/programs.ts';

/* Real servers, each on loopback or a private socket, with its data in a folder that the caller removes. */

const run = promisify(execFile);
const isRoot = process.getuid?.() === 0;
const START_MS = 50_000;

const POSTGRES_VERSIONS = '/usr/lib/postgresql';
export const postgresPath = findProgram(
  ['postgres'],
  namesIn(POSTGRES_VERSIONS).map((version) => join(POSTGRES_VERSIONS, version, 'bin')),
);
export const mariadbPath = findProgram(['mariadb-install-db']) && findProgram(['mariadbd'], ['/usr/sbin']);
export const keyringPath = findProgram(['dbus-daemon']) && findProgram(['gnome-keyring-daemon']);

/** It has what a URL must escape. */
export const DATABASE_PASSWORD = 'p@ss/w#rd:42';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function launch(program: string, args: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { stdio: 'ignore', ...options });
  const exited = once(child, 'exit');
  return { child, stop: (signal: NodeJS.Signals) => (child.kill(signal), exited) };
}

async function whenReady<T>(child: ChildProcess, connect: () => Promise<T>): Promise<T> {
  for (const started = Date.now(); ; await sleep(100)) {
    try {
      return await connect();
    } catch (error) {
      if (child.exitCode === null && Date.now() - started < START_MS) continue;
      child.kill();
      throw error;
    }
  }
}

/** `address` is that of a user who may write, with `${secret:DB}` for the password. */
export async function startPostgres(folder: string) {
  // PostgreSQL refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = { cwd: folder, ...(isRoot && { uid: idOf('-u'), gid: idOf('-g') }) };
  if (isRoot) chownSync(folder, user.uid!, user.gid!);
  const data = join(folder, 'data');
  const initdb = join(dirname(postgresPath!), 'initdb');
  const auth = ['--auth-local=trust', '--auth-host=scram-sha-256'];
  await run(initdb, ['-D', data, '-U', 'admin', '-E', 'UTF8', '--no-locale', '--no-sync', ...auth], user);
  const port = await freePort();
  const settings = ['fsync=off', 'TimeZone=Asia/Tokyo', 'DateStyle=German'].flatMap((setting) => [
    '-c',
    setting,
  ]);
  const server = launch(
    postgresPath!,
    ['-D', data, '-h', '127.0.0.1', '-p', `${port}`, '-k', folder, ...settings],
    user,
  );
  const admin = await whenReady(server.child, async () => {
    const client = new pg.Client({ host: folder, port, user: 'admin', database: 'postgres' });
    await client.connect();
    return client;
  });
  await admin.query(`CREATE ROLE ada SUPERUSER LOGIN PASSWORD '${DATABASE_PASSWORD}'`);
  return {
    address: `postgres://ada:\${secret:DB}@127.0.0.1:${port}/postgres`,
    query: async (sql: string) => (await admin.query(sql)).rows,
    stop: () => admin.end().then(() => server.stop('SIGINT')),
  };
}

export async function startMariadb(folder: string) {
  const socketPath = join(folder, 'socket');
  const common = ['--no-defaults', `--datadir=${join(folder, 'data')}`, '--innodb-log-file-size=4M'];
  if (isRoot) common.push('--user=root');
  await run('mariadb-install-db', [...common, '--auth-root-authentication-method=normal', '--skip-test-db']);
  const port = await freePort();
  const network = [
    `--port=${port}`,
    '--bind-address=127.0.0.1',
    `--socket=${socketPath}`,
    '--skip-name-resolve',
  ];
  const server = launch(mariadbPath!, [...common, ...network, '--default-time-zone=+09:00', '--sql-mode=']);
  const admin = await whenReady(server.child, () =>
    mysql.createConnection({ socketPath, user: 'root', multipleStatements: true }),
  );
  await admin.query(`CREATE DATABASE shop CHARACTER SET utf8mb4; USE shop;
    GRANT ALL ON *.* TO ada@'127.0.0.1' IDENTIFIED BY '${DATABASE_PASSWORD}'`);
  return {
    address: `mysql://ada:\${secret:DB}@127.0.0.1:${port}/shop`,
    query: async (sql: string) => (await admin.query(sql))[0] as Record<string, unknown>[],
    stop: () => admin.end().then(() => server.stop('SIGKILL')),
  };
}

/** s3rver's own dummy key. */
export const S3_KEY = 'S3RVER';

export async function startS3(folder: string) {
  process.env.AWS_EC2_METADATA_DISABLED = 'true';
  const port = await freePort();
  const program = packagePath('node_modules/s3rver/bin/s3rver.js');
  // Its listing tokens use a cipher that OpenSSL 3 has retired.
  const args = [
    '--openssl-legacy-provider',
    program,
    '-d',
    folder,
    '-a',
    '127.0.0.1',
    '-p',
    `${port}`,
    '--silent',
  ];
  const server = launch(process.execPath, args);
  const endpoint = `http://127.0.0.1:${port}`;
  await whenReady(server.child, () => fetch(endpoint));
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    forcePathStyle: true,
    defaultsMode: 'standard',
    credentials: { accessKeyId: S3_KEY, secretAccessKey: S3_KEY },
    requestChecksumCalculation: 'WHEN_REQUIRED',
  });
  return { endpoint, client, stop: () => (client.destroy(), server.stop('SIGKILL')) };
}

/** A keychain of the test's own, on a bus of its own. `env` leads a process to it. */
export async function startKeychain(folder: string) {
  mkdirSync(join(folder, 'run'), { mode: 0o700 });
  const address = `unix:path=${join(folder, 'bus')}`;
  const home = { HOME: folder, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: join(folder, 'run') };
  const env = { PATH: process.env.PATH, DBUS_SESSION_BUS_ADDRESS: address, ...home };
  const bus = launch('dbus-daemon', ['--session', '--nofork', `--address=${address}`], { env });
  const ask = (...args: string[]) =>
    run('dbus-send', ['--session', '--print-reply', '--dest=org.freedesktop.DBus', '/', ...args], { env });
  await whenReady(bus.child, () => ask('org.freedesktop.DBus.GetId'));
  const keyring = launch(keyringPath!, ['--foreground', '--unlock', '--components=secrets'], {
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  keyring.child.stdin!.end('test');
  await whenReady(keyring.child, () =>
    ask('org.freedesktop.DBus.GetNameOwner', 'string:org.freedesktop.secrets'),
  );
  return {
    env: { DBUS_SESSION_BUS_ADDRESS: address },
    stop: () => Promise.all([keyring.stop('SIGKILL'), bus.stop('SIGKILL')]),
  };
}
