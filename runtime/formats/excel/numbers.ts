import { type Cell, cellKinds } from './sheet.ts';

/** What a cell's format shows its number as. */
export type Showing = 'number' | 'date' | 'timestamp' | 'time' | 'duration';

const DAY = 86_400_000;
/** The serials of 1 January 1970. */
const [EPOCH_1900, EPOCH_1904] = [25_569, 24_107];
/** The 29 February 1900 that Excel counts, and that never was. */
const FALSE_LEAP_DAY = 60;
const YEAR_10000 = Date.UTC(10_000, 0);

/** The formats that a workbook uses without spelling them out, East Asian and Thai ones too. */
const builtIn: [first: number, last: number, Showing][] = [
  [14, 17, 'date'],
  [18, 21, 'time'],
  [22, 22, 'timestamp'],
  [27, 31, 'date'],
  [32, 35, 'time'],
  [36, 36, 'date'],
  [45, 45, 'time'],
  [46, 46, 'duration'],
  [47, 47, 'time'],
  [50, 58, 'date'],
  [71, 74, 'date'],
  [75, 76, 'time'],
  [77, 77, 'timestamp'],
  [78, 78, 'time'],
  [79, 79, 'duration'],
  [80, 80, 'time'],
  [81, 81, 'date'],
];

export function builtInShowing(id: number): Showing {
  return builtIn.find(([first, last]) => id >= first && id <= last)?.[2] ?? 'number';
}

export function showingOf(format: string): Showing {
  const unquoted = format.replace(/"[^"]*"|[\\_*]./g, '').toLowerCase();
  if (/\[(h+|m+|s+)\]/.test(unquoted)) return 'duration';
  const sections = unquoted
    .replace(/\[[^\]]*\]|am\/pm/g, '')
    .replaceAll('general', '0')
    .split(';');
  // A section may show nothing, as for the zero in `[=0]"";dd/mm/yyyy`.
  const tokens = sections.find((section) => /[\p{L}#?0]/u.test(section)) ?? '';
  // Digits' placeholders outrank letters, which some writers leave unquoted: `#,##0 USD`, `0.0 m`.
  if (/[#?0]/.test(tokens.replace(/s[.,]0+/, 's'))) return 'number';
  const hasTime = /[hs]/.test(tokens);
  if (/[yd]|mmm/.test(tokens)) return hasTime ? 'timestamp' : 'date';
  if (hasTime) return 'time';
  return tokens.includes('m') ? 'date' : 'number';
}

export function numberCell(value: number, showing: Showing, from1904: boolean): Cell {
  const moment = showing === 'number' ? null : momentCell(value, showing, from1904);
  return moment ?? { kind: cellKinds.number, text: String(value) };
}

function momentCell(serial: number, showing: Showing, from1904: boolean): Cell | null {
  // A serial is a binary fraction of a day, so most times fall a hair short of their millisecond.
  const elapsed = Math.round(serial * DAY);
  if (Math.abs(elapsed) >= YEAR_10000 * 2) return null;
  const days = Math.floor(elapsed / DAY);
  const hasNoDate = days === 0 && (showing === 'time' || !from1904);
  // A shift that ends at 24:00, or a month's hours, are not in the year 1900.
  const isClock = showing === 'time' && days <= 365;
  if (showing === 'duration' || hasNoDate || isClock) {
    return { kind: cellKinds.verbatim, text: clock(elapsed) };
  }

  const time = elapsed - days * DAY;
  const suffix = time || showing !== 'date' ? ` ${clock(time)}` : '';
  if (!from1904 && days === FALSE_LEAP_DAY) {
    return { kind: cellKinds.verbatim, text: `1900-02-29${suffix}` };
  }
  // Excel has no dates before its first day. LibreOffice counts back from 30 December 1899.
  const beforeLeapDay = days > 0 && days < FALSE_LEAP_DAY;
  const midnight = (days - (from1904 ? EPOCH_1904 : EPOCH_1900 - Number(beforeLeapDay))) * DAY;
  const date = new Date(midnight);
  if (midnight >= YEAR_10000 || date.getUTCFullYear() < 1) return null;
  const kind = suffix ? cellKinds.timestamp : cellKinds.date;
  return { kind, text: date.toISOString().slice(0, 10) + suffix };
}

/** Strict Open XML spells its dates out. */
export function spelledDateCell(value: string, showing: Showing): Cell {
  const [, day, time = '00:00:00'] = /^(\d{4}-\d\d-\d\d)(?:T([\d:.]+)Z?)?$/.exec(value) ?? [];
  const moment = Date.parse(`${day}T${time}Z`);
  if (Number.isNaN(moment) || !new Date(moment).toISOString().startsWith(day!)) {
    return { kind: cellKinds.verbatim, text: value };
  }
  const fraction = Number(`0.${time.split('.')[1] ?? 0}`);
  const rounded = Math.floor(moment / 1000) * 1000 + Math.round(fraction * 1000);
  const [date, clock] = new Date(rounded)
    .toISOString()
    .replace(/\.?0*Z$/, '')
    .split('T');
  if (clock === '00:00:00' && showing !== 'timestamp') {
    return { kind: cellKinds.date, text: date! };
  }
  return { kind: cellKinds.timestamp, text: `${date} ${clock}` };
}

/** `04:09:08`, with a fraction only if there is one. The hours may pass 24. */
function clock(milliseconds: number): string {
  if (milliseconds < 0) return `-${clock(-milliseconds)}`;
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const fraction = String((milliseconds % 1000) / 1000).slice(1);
  return parts.map((part) => String(part).padStart(2, '0')).join(':') + fraction;
}
