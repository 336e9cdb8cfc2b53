import type { PreviewEvent, Progress, Report } from '../../server/api-types.ts';

/** As much of a report as there is while its run goes on. */
export type LiveReport = Pick<
  Report,
  | 'id'
  | 'status'
  | 'preview'
  | 'rehearsal'
  | 'durationMs'
  | 'error'
  | 'result'
  | 'log'
  | 'effects'
  | 'files'
> & { progress?: Progress };

type LiveEvent = Exclude<PreviewEvent, { type: 'end' }>;

export function isUnderWay({ status }: Pick<Report, 'status'>): boolean {
  return status === 'queued' || status === 'running';
}

/** The routes that hold a report's rows. */
export function homeOf(report: Pick<Report, 'preview'>): 'previews' | 'runs' {
  return report.preview ? 'previews' : 'runs';
}

/**
 * Gathers a run's events into its report. A script can log far faster than a page can draw, so
 * `onChange` gets a fresh copy ten times a second at most, and none after `stop`.
 */
export function followReport<Start extends LiveReport>(
  start: Start,
  onChange: (report: Start) => void,
): { add(event: LiveEvent): void; stop(): Start } {
  const report: Start = { ...start, log: [], effects: [], files: [] };
  let timer: ReturnType<typeof setTimeout> | undefined;

  function copy(): Start {
    clearTimeout(timer);
    timer = undefined;
    return {
      ...report,
      log: [...report.log],
      effects: [...report.effects],
      files: [...report.files],
    };
  }

  return {
    add(event) {
      if (event.type === 'log') report.log.push(event.line);
      if (event.type === 'effect') report.effects[event.index] = event.effect;
      if (event.type === 'file') report.files[event.index] = event.file;
      if (event.type === 'progress') report.progress = event.progress;
      timer ??= setTimeout(() => onChange(copy()), 100);
    },
    stop: copy,
  };
}
