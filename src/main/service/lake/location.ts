import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const defaultLake = () => process.env.TARN_LAKE || join(homedir(), 'Tarn');

/** No shell expands the `~` of a path typed into the app, or of `--lake=~/x`. */
export const absoluteLake = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, homedir));
