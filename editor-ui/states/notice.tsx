import {
  IconAlertCircle,
  IconAlertTriangle,
  IconCircleCheck,
  IconInfoCircle,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './states.module.css';
import { toneStyle, type Tone } from './tone.ts';

const icons = {
  accent: IconInfoCircle,
  quiet: IconInfoCircle,
  good: IconCircleCheck,
  warn: IconAlertTriangle,
  bad: IconAlertCircle,
} satisfies Record<Tone, Icon>;

interface NoticeProps {
  tone: Tone;
  /** Runs from edge to edge of a pane, with square corners. */
  flush?: boolean;
  action?: ReactNode;
  children: ReactNode;
}

/** A line that says what needs attention, with the button that deals with it. */
export function Notice({ tone, flush, action, children }: NoticeProps): ReactNode {
  const Glyph = icons[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={classes.notice}
      data-flush={flush || undefined}
      style={toneStyle(tone)}
    >
      <Glyph size={16} />
      <div className={classes.noticeText}>{children}</div>
      {action}
    </div>
  );
}
