import { parseRunDate } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { DAY } from '../time.ts';

/** Days such as 2024-09-18, both included. */
export interface DayRange {
  from: string;
  to: string;
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

/** The first and the last instant of a range of days, on a zone's clock. */
export function spanOf({ from, to }: DayRange, timezone: string): { first: string; last: string } {
  if (to < from) {
    throw new Refusal('BAD_REQUEST', `The range ends on ${to}, before it begins on ${from}.`);
  }
  const end = parseRunDate(addDays(to, 1), timezone).getTime();
  return {
    first: parseRunDate(from, timezone).toISOString(),
    last: new Date(end - 1).toISOString(),
  };
}
