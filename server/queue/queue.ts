/**
 * Delivers run ids to workers, and nothing more. It may deliver one twice or lose one: the runs
 * table decides what may start, and workers send again whatever is left waiting.
 */
export interface Queue {
  send(runIds: string[]): Promise<void>;
  /** Hands ids to `handle`, at most `concurrency` at a time. `handle` never rejects. */
  work(concurrency: number, handle: (runId: string) => Promise<void>): Promise<void>;
  /** Hands out no more ids. It doesn't wait for those that are being handled. */
  stopWork(): Promise<void>;
  close(): Promise<void>;
}
