/** Enough for a small file to be written whole, and too short to notice. */
const QUIET_PER_FILE_MS = 40;

/** A change that comes while the last is still being read is likely one of many. */
const QUIET_WHEN_BUSY_MS = 500;
const LONGEST_QUIET_MS = 1000;

/** A folder that never comes to rest is still read this often. */
const LONGEST_WAIT_MS = 30_000;

/** Gathers changed paths until they stop coming. The more there are, the longer it waits for another. */
export class QuietMoment {
  readonly #act: (paths: Set<string>) => Promise<unknown>;
  #paths = new Set<string>();
  #since = 0;
  #leastQuietMs = 0;
  #acting = 0;
  #timer: NodeJS.Timeout | undefined;

  /** `act` must not reject. */
  constructor(act: (paths: Set<string>) => Promise<unknown>) {
    this.#act = act;
  }

  note(path: string): void {
    if (this.#paths.size === 0) {
      this.#since = performance.now();
      this.#leastQuietMs = this.#acting > 0 ? QUIET_WHEN_BUSY_MS : 0;
    }
    this.#paths.add(path);
    const quietMs = Math.min(LONGEST_QUIET_MS, this.#leastQuietMs + QUIET_PER_FILE_MS * this.#paths.size);
    const leftMs = Math.max(0, this.#since + LONGEST_WAIT_MS - performance.now());
    clearTimeout(this.#timer);
    // Events that queued up while this thread was busy are heard before the quiet is believed.
    const timer = setTimeout(
      () => setImmediate(() => this.#timer === timer && this.#flush()),
      Math.min(quietMs, leftMs),
    );
    this.#timer = timer;
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #flush(): void {
    const paths = this.#paths;
    this.#paths = new Set();
    this.#acting++;
    void this.#act(paths).finally(() => this.#acting--);
  }
}
