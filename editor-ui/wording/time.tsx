import dayjs from 'dayjs';
import relativeTime from 'dayjs/plugin/relativeTime';
import type { ReactNode } from 'react';

dayjs.extend(relativeTime);

/** In the browser's zone. */
export function formatTime(instant: string): string {
  return dayjs(instant).format('YYYY-MM-DD HH:mm:ss');
}

/** "5 minutes ago" or "in 2 hours", with the exact time on hover. */
export function RelativeTime({ at }: { at: string }): ReactNode {
  const isNow = Math.abs(dayjs().diff(at, 'second')) < 45;
  return (
    <time dateTime={at} title={formatTime(at)} style={{ whiteSpace: 'nowrap' }}>
      {isNow ? 'just now' : dayjs(at).fromNow()}
    </time>
  );
}
