interface Entry<Value> {
  value: Promise<Value>;
  making: AbortController;
  isMade: boolean;
  users: number;
}

/**
 * Values that are dear to make, such as a sorted copy. Callers that want the same one share its making, which is
 * cancelled when the last of them gives up. Beyond `capacity`, those unused for longest are disposed of.
 */
export class SharedWork<Value> {
  readonly #entries = new Map<string, Entry<Value>>();
  readonly #capacity: number;
  readonly #dispose: (value: Value) => Promise<unknown>;
  readonly #disposing = new Set<Promise<unknown>>();

  constructor(capacity: number, dispose: (value: Value) => Promise<unknown>) {
    this.#capacity = capacity;
    this.#dispose = dispose;
  }

  async use<T>(
    key: string,
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Value>,
    work: (value: Value) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const entry = this.#entries.get(key) ?? begin(make);
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    entry.users++;
    try {
      return await work(await unlessAborted(entry.value, signal));
    } finally {
      entry.users--;
      if (!entry.isMade && entry.users === 0) this.#remove(key, entry);
      this.#trim(this.#capacity);
    }
  }

  /** Whether the value can be had without waiting. */
  has(key: string): boolean {
    return this.#entries.get(key)?.isMade ?? false;
  }

  /** Disposes of every value that is not in use, and waits for that. */
  async clear(): Promise<void> {
    this.#trim(0);
    await Promise.all(this.#disposing);
  }

  /** Disposes of every value, in use or not. */
  close(): Promise<void> {
    for (const [key, entry] of this.#entries) this.#remove(key, entry);
    return this.clear();
  }

  #trim(size: number): void {
    for (const [key, entry] of this.#entries) {
      if (this.#entries.size > size && entry.users === 0) this.#remove(key, entry);
    }
  }

  #remove(key: string, entry: Entry<Value>): void {
    if (entry.making.signal.aborted) return;
    this.#entries.delete(key);
    entry.making.abort();
    // A failure to make it has reached those who waited, and nobody waits for its disposal.
    const disposal = Promise.allSettled([entry.value.then(this.#dispose)]);
    this.#disposing.add(disposal);
    void disposal.then(() => this.#disposing.delete(disposal));
  }
}

function begin<Value>(make: (signal: AbortSignal) => Promise<Value>): Entry<Value> {
  const making = new AbortController();
  const value = make(making.signal).then((made) => {
    entry.isMade = true;
    return made;
  });
  const entry: Entry<Value> = { value, making, isMade: false, users: 0 };
  return entry;
}

function unlessAborted<Value>(value: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal.reason);
    signal.addEventListener('abort', giveUp);
    void value.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}
