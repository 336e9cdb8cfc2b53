import { useEffect, useState } from 'react';
import type { Run } from '../../server/api-types.ts';
import { apiEvents } from '../api/client.ts';
import { refreshAll, rememberAnswer } from '../api/hooks.ts';
import { followReport, isUnderWay, type LiveReport } from '../report/live-report.ts';

type Happenings = Pick<LiveReport, 'log' | 'effects' | 'files' | 'progress'>;

const reconnectMs = 2000;

/** Resolves to whether the run's end was seen, and not a break in the connection. */
async function follow(
  run: Run,
  signal: AbortSignal,
  show: (happenings: Happenings) => void,
): Promise<boolean> {
  const params = { id: run.id };
  const live = followReport<LiveReport>(run, ({ log, effects, files, progress }) =>
    show({ log, effects, files, progress }),
  );
  try {
    for await (const event of apiEvents('GET /runs/:id/events', { params, signal })) {
      if (event.type === 'end') rememberAnswer('GET /runs/:id', { params }, event.report);
      if (event.type === 'end' || event.type === 'status') void refreshAll();
      else live.add(event);
      if (event.type === 'end') return true;
    }
  } catch {
    // The run goes on without us, and its events are sent again from the start.
  } finally {
    live.stop();
  }
  return false;
}

/** A run with its log, effects and files as they happen. `isCutOff` while the server is away. */
export function useLiveRun(run: Run): { live: Run & LiveReport; isCutOff: boolean } {
  const [happenings, setHappenings] = useState<Happenings | null>(null);
  const [isCutOff, setCutOff] = useState(false);
  const [first] = useState(run);
  const isLive = isUnderWay(run);

  useEffect(() => {
    if (!isLive) return;
    const leaving = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    async function connect(): Promise<void> {
      const hasEnded = await follow(first, leaving.signal, (next) => {
        setCutOff(false);
        setHappenings(next);
      });
      if (hasEnded || leaving.signal.aborted) return;
      setCutOff(true);
      timer = setTimeout(connect, reconnectMs);
    }
    void connect();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [first, isLive]);

  return { live: isLive ? { ...run, ...happenings } : run, isCutOff: isLive && isCutOff };
}
