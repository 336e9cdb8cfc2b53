import { EventEmitter } from 'node:events';

/** `change`: the run has new events or another status. `cancel`: someone wants it stopped. */
type Topic = `${'change' | 'cancel'} ${string}`;

/**
 * Cuts short the pause of whoever in this process is polling the store about a run. It only saves
 * time: what another process does is found by the polling.
 */
export class Wakeups {
  readonly #emitter = new EventEmitter().setMaxListeners(0);

  wake(topic: Topic): void {
    this.#emitter.emit(topic);
  }

  /** Yields at once, and then after each wake-up or `pauseMs`, until the signal. None is missed. */
  async *ticks(topic: Topic, pauseMs: number, signal: AbortSignal): AsyncGenerator<void> {
    let next = Promise.withResolvers<void>();
    const wake = (): void => next.resolve();
    const timer = setInterval(wake, pauseMs);
    this.#emitter.on(topic, wake);
    signal.addEventListener('abort', wake);
    try {
      while (!signal.aborted) {
        yield;
        await next.promise;
        next = Promise.withResolvers();
      }
    } finally {
      clearInterval(timer);
      this.#emitter.off(topic, wake);
      signal.removeEventListener('abort', wake);
    }
  }
}
