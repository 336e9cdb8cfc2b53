import { MONTH_NAMES } from '../../dates/pattern.ts';

const DAY_MS = 86_400_000;
const MONTHS = MONTH_NAMES.map((name) => name.slice(0, 3).toLowerCase());

const UNIX = /^(?:([a-z]{3}) +(\d\d?)|(\d\d?) +([a-z]{3})) +(?:(\d{4})|(\d\d?):(\d\d))$/;
const ISO = /^(\d{4})[-/](\d\d)[-/](\d\d) +(\d\d?):(\d\d)$/;
const DOS = /^(\d\d)[-/](\d\d)[-/](\d\d|\d{4}) +(\d\d?):(\d\d) ?([ap]m)?$/;

/** The time in a line of LIST, which names no zone and is taken as UTC. Null if it is none. */
export function parseListDate(given: string, now: number): number | null {
  const text = given.trim().toLowerCase();
  const iso = ISO.exec(text)?.slice(1).map(Number);
  if (iso) return Date.UTC(iso[0]!, iso[1]! - 1, iso[2], iso[3], iso[4]);
  return dosDate(text) ?? unixDate(text, now);
}

function dosDate(text: string): number | null {
  const [, month, day, year, hour, minute, half] = DOS.exec(text) ?? [];
  if (!year) return null;
  const century = year.length === 4 ? 0 : Number(year) < 70 ? 2000 : 1900;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return Date.UTC(century + Number(year), Number(month) - 1, Number(day), hours, Number(minute));
}

function unixDate(text: string, now: number): number | null {
  const [, monthFirst, daySecond, dayFirst, monthSecond, year, hour, minute] =
    UNIX.exec(text) ?? [];
  const month = MONTHS.indexOf(monthFirst ?? monthSecond ?? '');
  const day = Number(daySecond ?? dayFirst);
  if (month < 0) return null;
  if (year) return Date.UTC(Number(year), month, day);

  // A recent file has no year: it is the latest in which that day has come, wherever the server is.
  const latest = now + 2 * DAY_MS;
  const candidates = [0, 1].map((back) =>
    Date.UTC(new Date(latest).getUTCFullYear() - back, month, day, Number(hour), Number(minute)),
  );
  return candidates.find((time) => time <= latest && new Date(time).getUTCDate() === day) ?? null;
}
