#!/usr/bin/env node
// This file runs on any Node from 20, so it imports nothing native: SQLite would crash an old one.

import { nodeIsTooOld, relaunch } from './relaunch.js';

if (nodeIsTooOld) {
  relaunch();
} else {
  if (process.env.TARN_RELAUNCHED && process.channel) {
    // A launcher that is killed outright cannot pass that on, but its channel closes.
    process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
    process.channel.unref();
  }
  // Through the environment, so that the engine's threads use it too.
  process.env.NODE_COMPILE_CACHE ??= (await import('node:module')).enableCompileCache().directory ?? '';
  await import('../out/main/cli.js');
}
