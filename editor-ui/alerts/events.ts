import type { AlertEvent } from '../../server/api-types.ts';
import type { Tone } from '../states/tone.ts';

export const eventLooks = {
  failed: { label: 'Failed', tone: 'bad', means: 'A run has failed, and is not tried again.' },
  degraded: { label: 'Degraded', tone: 'warn', means: 'A file or a row was rejected.' },
  recovered: { label: 'Recovered', tone: 'good', means: 'All is well again.' },
  overdue: { label: 'Overdue', tone: 'warn', means: 'Runs may be green, but no file is loaded.' },
} satisfies Record<AlertEvent, { label: string; tone: Tone; means: string }>;
