import { z } from 'zod';
import { displayName, id } from './names.ts';

export const dataImport = z.looseObject({ id, name: displayName, targetStore: id });

export type Import = z.infer<typeof dataImport>;
