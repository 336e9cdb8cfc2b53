import {
  IconAlertTriangle,
  IconCheck,
  IconCircleDashed,
  IconClock,
  IconPlayerSkipForward,
  IconX,
  type Icon,
} from '@tabler/icons-react';
import type { CalendarDay } from '../../server/api-types.ts';
import type { Tone } from '../states/tone.ts';

interface DayLook {
  label: string;
  tone: Tone;
  icon: Icon | null;
}

export const dayLooks: Record<CalendarDay['status'], DayLook> = {
  loaded: { label: 'Loaded', tone: 'good', icon: IconCheck },
  partial: { label: 'Partly rejected', tone: 'warn', icon: IconAlertTriangle },
  failed: { label: 'Failed', tone: 'bad', icon: IconX },
  empty: { label: 'Nothing arrived', tone: 'quiet', icon: IconCircleDashed },
  pending: { label: 'Under way', tone: 'accent', icon: IconClock },
  skipped: { label: 'Skipped', tone: 'quiet', icon: IconPlayerSkipForward },
  none: { label: 'No run', tone: 'quiet', icon: null },
};
