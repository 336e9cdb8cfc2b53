export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The present as the store holds instants: ISO text in UTC, which sorts in time's order. */
export function now(): string {
  return fromNow(0);
}

export function fromNow(milliseconds: number): string {
  return new Date(Date.now() + milliseconds).toISOString();
}

/** For people: `2024-09-18 02:15:00 (Europe/Berlin)`, which is how Swedish writes a time. */
export function wallClockOf(instant: string, timeZone: string): string {
  return `${new Date(instant).toLocaleString('sv', { timeZone })} (${timeZone})`;
}
