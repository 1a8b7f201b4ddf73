import { z } from 'zod';
import { isWebAddress } from './config/connector-faults.ts';
import { secretsUsed } from './config/secrets.ts';
import type { Problem } from './problem.ts';

/** A prefix is a folder: `exports` does not also take `exports-old/`. */
const prefix = z.string().transform((text) => text.replace(/^\/+/, '').replace(/([^/])$/, '$1/'));

/** The settings as they stand in a form, where the secret key may still be written out. */
export const mirrorDraft = z.strictObject({
  endpoint: z
    .string()
    .refine(
      (address) => isWebAddress(address) && !address.includes('@'),
      'Give an address that starts with https:// or http://, with no password in it.',
    )
    .optional(),
  region: z
    .string()
    .regex(/^[a-z0-9-]+$/i, 'Give a region such as eu-west-1.')
    .default('us-east-1'),
  bucket: z.string().regex(/^\w[\w.-]*$/, "Give the bucket's name alone."),
  prefix: prefix.default(''),
  folder: z.string().min(1).default('mirror'),
  access_key_id: z.string().min(1).optional(),
  secret_access_key: z.string().min(1).optional(),
  poll_minutes: z.number().positive().max(525_600).optional(),
  publish_prefix: prefix.refine((text) => text !== '', 'Give a prefix such as warehouse/.').optional(),
});

/** `mirror.json`, in the lake's folder. */
export const mirrorSettings = mirrorDraft
  .refine(({ secret_access_key: key }) => key === undefined || secretsUsed(key).length > 0, {
    path: ['secret_access_key'],
    message: 'Store the key with "tarn secret set NAME", and write ${secret:NAME} in its place.',
  })
  .refine(({ access_key_id: id, secret_access_key: key }) => (id === undefined) === (key === undefined), {
    path: ['access_key_id'],
    message: 'Give both the access key id and the secret key, or neither for a public bucket.',
  });

export type MirrorSettings = z.infer<typeof mirrorDraft>;

/** What one synchronisation did. */
export interface MirrorReport {
  /** ISO time. */
  at: string;
  listed: number;
  downloaded: number;
  unchanged: number;
  uploaded: number;
  /** Published files that a table no longer has, removed from the bucket. */
  withdrawn: number;
  problems: Problem[];
}

export interface MirrorObject {
  key: string;
  bytes: number;
}

export const mirrorEndpoint = ({ endpoint, region }: Pick<MirrorSettings, 'endpoint' | 'region'>) =>
  endpoint ?? `https://s3.${region}.amazonaws.com`;

/** "3 downloaded, 120 unchanged". */
export function describeMirroring({
  downloaded,
  unchanged,
  uploaded,
  withdrawn,
  problems,
}: MirrorReport): string {
  const counts = Object.entries({ downloaded, unchanged, uploaded, withdrawn }).filter(
    ([, count]) => count > 0,
  );
  const done = counts.map(([what, count]) => `${count.toLocaleString('en')} ${what}`).join(', ');
  return done || (problems.length > 0 ? 'nothing moved' : 'nothing to move');
}
