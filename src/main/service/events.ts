import type { ApiEvent, Events } from '../../shared/api/contract.ts';

/** Carries the API's events to whoever listens, in this process or through a transport. */
export class EventBus {
  readonly #listeners = new Set<(event: ApiEvent) => void>();

  emit<Name extends keyof Events>(name: Name, data: Events[Name]): void {
    for (const listener of this.#listeners) {
      try {
        listener({ name, data } as ApiEvent);
      } catch (error) {
        // One listener's fault must not stop the others, or the run that is telling of itself.
        console.error(`A listener of ${name} failed.`, error);
      }
    }
  }

  /** Gives the function that ends the subscription. */
  subscribe(listener: (event: ApiEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void): () => void {
    return this.subscribe((event) => {
      if (event.name === name) listener(event.data as Events[Name]);
    });
  }
}
