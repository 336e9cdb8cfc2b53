export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

/** The present as the store holds instants: ISO text in UTC, which sorts in time's order. */
export function now(): string {
  return fromNow(0);
}

export function fromNow(milliseconds: number): string {
  return new Date(Date.now() + milliseconds).toISOString();
}
