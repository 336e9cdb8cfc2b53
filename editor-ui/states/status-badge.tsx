import type { ReactNode } from 'react';
import type { Effect, FileRecord, RunStatus } from '../../server/api-types.ts';
import { capitalized } from '../wording/words.ts';
import classes from './states.module.css';
import { toneStyle, type Tone } from './tone.ts';

type Status = RunStatus | Effect['status'] | FileRecord['status'];

export const statusTones = {
  queued: 'quiet',
  running: 'accent',
  succeeded: 'good',
  degraded: 'warn',
  failed: 'bad',
  cancelled: 'quiet',
  planned: 'accent',
  started: 'warn',
  done: 'good',
  skipped: 'quiet',
  read: 'accent',
  loaded: 'good',
  rejected: 'bad',
} as const satisfies Record<Status, Tone>;

export function ToneBadge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={classes.badge} style={toneStyle(tone)}>
      {children}
    </span>
  );
}

/** The status of a run, an effect or a file. */
export function StatusBadge({ status }: { status: Status }): ReactNode {
  return (
    <ToneBadge tone={statusTones[status]}>
      <span className={classes.dot} data-pulse={status === 'running' || undefined} />
      {capitalized(status)}
    </ToneBadge>
  );
}
