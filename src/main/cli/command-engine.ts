import { Engine } from '../engine/worker/engine.ts';

/** It is there before the service, so that its thread can load while the command's own code does. */
export const engine = new Engine();
