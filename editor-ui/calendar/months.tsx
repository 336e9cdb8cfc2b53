import { Title, VisuallyHidden } from '@mantine/core';
import dayjs from 'dayjs';
import type { KeyboardEvent, ReactNode } from 'react';
import type { CalendarDay } from '../../server/api-types.ts';
import { toneStyle } from '../states/tone.ts';
import classes from './calendar.module.css';
import { dayLooks } from './days.ts';

const weekdays = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

interface MonthsProps {
  /** Whole months, in order. */
  days: CalendarDay[];
  today: string;
  chosen: string;
  onChoose(date: string): void;
}

function Day({ day, today, chosen, onChoose }: MonthsProps & { day: CalendarDay }): ReactNode {
  const { date, status, rowsWritten } = day;
  const { label, tone, icon: Glyph } = dayLooks[status];
  const at = dayjs(date);
  return (
    <button
      type="button"
      title={label}
      aria-pressed={date === chosen}
      aria-current={date === today ? 'date' : undefined}
      tabIndex={date === chosen ? 0 : -1}
      disabled={date > today && status === 'none'}
      data-date={date}
      className={classes.day}
      style={{
        ...(status !== 'none' && toneStyle(tone)),
        gridColumnStart: at.date() === 1 ? at.day() || 7 : undefined,
      }}
      onClick={() => onChoose(date)}
    >
      <span className={classes.number}>{at.date()}</span>
      <VisuallyHidden>
        {at.format(' MMMM YYYY')}: {label}
      </VisuallyHidden>
      {Glyph && <Glyph size={13} />}
      {rowsWritten > 0 && <small>{compact.format(rowsWritten)}</small>}
    </button>
  );
}

/** The calendar is one tab stop, in which the arrow keys move from day to day. */
export function Months(props: MonthsProps): ReactNode {
  const months = Object.entries(Object.groupBy(props.days, ({ date }) => date.slice(0, 7)));

  function move(event: KeyboardEvent<HTMLElement>): void {
    const { date } = (event.target as HTMLElement).dataset;
    const step = moves[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = dayjs(date).add(step, 'day').format('YYYY-MM-DD');
    const button = event.currentTarget.querySelector<HTMLElement>(`[data-date="${next}"]:enabled`);
    button?.focus();
    button?.click();
  }

  return (
    <div role="group" aria-label="Days" className={classes.months} onKeyDown={move}>
      {months.map(([month, days]) => (
        <div key={month}>
          <Title order={3} mb={6}>
            {dayjs(month).format('MMMM YYYY')}
          </Title>
          <div className={classes.month}>
            {weekdays.map((weekday) => (
              <span key={weekday} aria-hidden className={classes.weekday}>
                {weekday}
              </span>
            ))}
            {days!.map((day) => (
              <Day key={day.date} {...props} day={day} />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

export function Legend(): ReactNode {
  return (
    <ul aria-label="Key" className={classes.legend}>
      {Object.values(dayLooks).map(
        ({ label, tone, icon: Glyph }) =>
          Glyph && (
            <li key={label}>
              <span style={toneStyle(tone)}>
                <Glyph size={12} />
              </span>
              {label}
            </li>
          ),
      )}
    </ul>
  );
}
