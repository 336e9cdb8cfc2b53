/** `2025-03-17 02:15:00`, as the clocks in a zone show an instant. */
export function wallClock(instant: string | number, timeZone: string): string {
  return new Date(instant).toLocaleString('sv-SE', { timeZone });
}

/** The same, without the seconds or the time of day where they are zero. */
export function formatRunDate(instant: string, timeZone: string): string {
  return wallClock(instant, timeZone).replace(/( 00:00)?:00$/, '');
}

export function dayIn(instant: string | number, timeZone: string): string {
  return wallClock(instant, timeZone).slice(0, 10);
}
