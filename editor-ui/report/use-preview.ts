import { useEffect, useRef, useState } from 'react';
import type { PreviewRequest } from '../../server/api-types.ts';
import { ApiError, apiEvents } from '../api/client.ts';
import { noticeLostLogin } from '../api/query-client.ts';
import { followReport, type LiveReport } from './live-report.ts';

export interface Preview {
  /** `null` before the first preview. A refused request shows as a failed one. */
  report: LiveReport | null;
  running: boolean;
  /** Stops the one before. Resolves to how this one ended. */
  start(request: PreviewRequest): Promise<LiveReport>;
  stop(): void;
}

const blank = {
  id: '',
  preview: true,
  durationMs: null,
  error: null,
  result: null,
  log: [],
  effects: [],
  files: [],
};

const brokenOff = {
  code: 'UNREACHABLE',
  message: 'The connection to the server broke off during the preview.',
};

async function stream(
  body: PreviewRequest,
  signal: AbortSignal,
  show: (report: LiveReport) => void,
): Promise<LiveReport> {
  const start: LiveReport = { ...blank, status: 'running', rehearsal: body.rehearse ?? false };
  const live = followReport(start, show);
  let failure = brokenOff;
  show(start);
  try {
    for await (const event of apiEvents('POST /previews/stream', { body, signal })) {
      if (event.type === 'end') return { ...live.stop(), ...event.report };
      live.add(event);
    }
  } catch (error) {
    noticeLostLogin(error);
    if (error instanceof ApiError) failure = error.details;
  }
  if (signal.aborted) return { ...live.stop(), status: 'cancelled' };
  return { ...live.stop(), status: 'failed', error: { ...failure, kind: 'environment' } };
}

/** Previews with their log and progress live. Leaving the page stops a running one. */
export function usePreview(): Preview {
  const [report, setReport] = useState<LiveReport | null>(null);
  const current = useRef<AbortController>(null);
  const stop = (): void => current.current?.abort();
  useEffect(() => stop, []);

  async function start(request: PreviewRequest): Promise<LiveReport> {
    stop();
    const own = new AbortController();
    current.current = own;
    const show = (next: LiveReport): void => {
      if (current.current === own) setReport(next);
    };
    const ended = await stream(request, own.signal, show);
    show(ended);
    return ended;
  }

  return { report, running: report?.status === 'running', start, stop };
}
