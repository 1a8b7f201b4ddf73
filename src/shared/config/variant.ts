import { z } from 'zod';

/** One member of a union that `type` tells apart. */
export const variant = <const T extends string, S extends z.ZodRawShape>(type: T, help: string, shape: S) =>
  z.strictObject({ type: z.literal(type), ...shape }).describe(help);

/** The same, with its other keys under `config`. */
export const configVariant = <const T extends string, S extends z.ZodRawShape>(
  type: T,
  help: string,
  shape: S,
) => variant(type, help, { config: z.strictObject(shape) });
