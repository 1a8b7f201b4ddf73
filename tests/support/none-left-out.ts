import type { Reporter } from 'vitest/node';

/** Fails the run if any test was skipped, for whatever reason. */
export const noneLeftOut: Reporter = {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    for (const test of skipped) console.error(`Left out: ${test.fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  },
};
