import type { RunEvent, RunStatus } from '../api-types.ts';
import type { Services } from '../services.ts';
import { describeRun, eventsAfter, hasEnded, runById } from './describe.ts';

const POLL_MS = 250;

/** A run's events from its start, as the store gets them from whichever process does the run. */
export async function* followRun(
  { store, wakeups }: Services,
  id: string,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  let status: RunStatus | null = null;
  let lastId = 0;
  for await (const _ of wakeups.ticks(`change ${id}`, POLL_MS, signal)) {
    const run = await runById(store, id);
    if (hasEnded(run)) return yield { type: 'end', report: await describeRun(store, id) };
    if (run.status !== status) yield { type: 'status', status: run.status };
    status = run.status;
    for (const stored of await eventsAfter(store, id, lastId)) {
      lastId = stored.id;
      yield stored.event;
    }
  }
}

/** Resolves when the run has ended, or at the signal. */
export async function waitForRun(
  { store, wakeups }: Services,
  id: string,
  signal: AbortSignal,
): Promise<void> {
  for await (const _ of wakeups.ticks(`change ${id}`, POLL_MS, signal)) {
    if (hasEnded(await runById(store, id))) return;
  }
}
