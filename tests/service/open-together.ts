// A thread that opens each lake's history at the same instant as its fellows, and reports the notices.
import { parentPort, workerData } from 'node:worker_threads';
import { Store } from '../../src/main/store/store.ts';

const { lakes, threads, arrived } = workerData as { lakes: string[]; threads: number; arrived: Int32Array };

const notices = lakes.flatMap((lake, round) => {
  Atomics.add(arrived, round, 1);
  Atomics.notify(arrived, round);
  for (let count; (count = Atomics.load(arrived, round)) < threads;) Atomics.wait(arrived, round, count);
  try {
    const store = new Store(lake);
    store.close();
    return store.notices.map(({ code }) => code);
  } catch (error) {
    return (error as Error).message;
  }
});
parentPort!.postMessage(notices, []);
