import type { Queue } from './queue.ts';

/** The queue of a server that does all its runs itself. */
export class LocalQueue implements Queue {
  readonly #waiting = new Set<string>();
  #handle: ((runId: string) => Promise<void>) | null = null;
  #free = 0;

  async send(runIds: string[]): Promise<void> {
    for (const runId of runIds) this.#waiting.add(runId);
    this.#deliver();
  }

  async work(concurrency: number, handle: (runId: string) => Promise<void>): Promise<void> {
    this.#free = concurrency;
    this.#handle = handle;
    this.#deliver();
  }

  async stopWork(): Promise<void> {
    this.#handle = null;
  }

  async close(): Promise<void> {
    this.#waiting.clear();
  }

  #deliver(): void {
    for (const runId of this.#waiting) {
      if (!this.#handle || !this.#free) return;
      this.#waiting.delete(runId);
      this.#free--;
      void this.#handle(runId).then(() => {
        this.#free++;
        this.#deliver();
      });
    }
  }
}
