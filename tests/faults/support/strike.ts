// Preloaded into `tarn`, it brings about the fault that FAULT names, as in `kill 7`, at that step on the disk.
import { isMainThread } from 'node:worker_threads';
import { systemError, watchSteps } from './disk-steps.ts';

const [fault, at] = process.env.FAULT!.split(' ');
let steps = 0;

watchSteps((call) => {
  if (isMainThread || ++steps < Number(at)) return;
  if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
  // In a worker this ends only the thread.
  if (fault === 'crash') process.exit(1);
  if (fault === 'full' && call === 'writeFileSync') throw systemError('ENOSPC');
});
