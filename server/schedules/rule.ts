import { Cron, CronPattern } from 'croner';
import cronstrue from 'cronstrue';
import { messageOf, offsetAt } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { HOUR, MINUTE, SECOND } from '../time.ts';

// By croner's default, "15 2,14 * * *" would miss a skipped hour and run twice in a repeated one.
const SYNTAX = { mode: '5-or-6-parts', fixedTimeRule: 'no-wildcard' } as const;

/** A cron rule on a zone's clock. Its instants are ISO text, as in the store. */
export class Rule {
  readonly #text: string;
  readonly #cron: Cron;
  readonly #timezone: string;
  readonly #namesLastHour: boolean;

  constructor({ cron: given, timezone }: { cron: string; timezone: string }) {
    const cron = given.trim();
    this.#text = cron;
    this.#timezone = timezone;
    this.#cron = new Cron(cron, { ...SYNTAX, timezone });
    const { isFixedTime, hour } = new CronPattern(cron, timezone, SYNTAX);
    this.#namesLastHour = isFixedTime && hour[23] === 1;
  }

  get words(): string {
    const words = cronstrue.toString(this.#text, { use24HourTimeFormat: true });
    // A bare "At 06:00" reads as if it were once.
    return words.replace(/^At [\d:]+$/, '$&, every day');
  }

  /** The first occurrence later than an instant. */
  after(instant: string): string | null {
    const from = new Date(instant);
    const next = this.#cron.nextRun(from);
    const lost = this.#namesLastHour ? this.#inSkippedLastHour(from) : null;
    return (lost && next && lost < next ? lost : next)?.toISOString() ?? null;
  }

  /**
   * croner drops a time that the clocks skip on their way to midnight, as Greenland's do. It comes
   * in the last second before the gap, which keeps it on its own date.
   */
  #inSkippedLastHour(from: Date): Date | null {
    const year = from.getUTCFullYear();
    const winter = Math.min(
      ...[0, 6].map((month) => offsetAt(Date.UTC(year, month), this.#timezone)),
    );
    const unshifted = new Cron(this.#text, { ...SYNTAX, utcOffset: winter / MINUTE });
    for (const date of unshifted.nextRuns(2, from)) {
      const at = date.getTime();
      const isSkipped = offsetAt(at, this.#timezone) > offsetAt(at - HOUR, this.#timezone);
      const last = new Date(Math.floor(at / HOUR) * HOUR - SECOND);
      if (isSkipped && new Date(at + winter).getUTCHours() === 23 && last > from) return last;
    }
    return null;
  }

  /** The occurrences from an instant on, that one included. */
  *from(instant: string): Generator<string> {
    const justBefore = new Date(Date.parse(instant) - 1).toISOString();
    for (let at = this.after(justBefore); at; at = this.after(at)) yield at;
  }

  /** The first `limit` occurrences between two instants, both included. */
  between(first: string, last: string, limit: number): string[] {
    const found: string[] = [];
    for (const at of this.from(first)) {
      if (at > last || found.push(at) === limit) break;
    }
    return found;
  }

  /** The last `count` occurrences up to and including an instant, oldest first. */
  latest(count: number, instant: string): string[] {
    const nextSecond = new Date((Math.floor(Date.parse(instant) / SECOND) + 1) * SECOND);
    const oldest = this.#cron.previousRuns(count, nextSecond).at(-1);
    return oldest ? this.between(oldest.toISOString(), instant, Infinity).slice(-count) : [];
  }
}

/** Refuses a rule that can't be read or never comes. The zone has been checked. */
export function checkRule(cron: string, timezone: string): Rule {
  const refusal = (reason: string): Refusal =>
    new Refusal(
      'BAD_REQUEST',
      `"${cron}" is not a cron rule that can be used: ${reason}. ` +
        'Write minute, hour, day, month and weekday, as in "15 2 * * *" for 02:15 each day.',
    );
  const parts = cron.trim().split(/\s+/).length;
  if (!cron.trim().startsWith('@') && parts !== 5 && parts !== 6) {
    throw refusal(`it needs 5 fields, or 6 with seconds, and has ${cron.trim() ? parts : 0}`);
  }
  try {
    const rule = new Rule({ cron, timezone });
    if (rule.words && rule.after(new Date().toISOString())) return rule;
  } catch (error) {
    throw refusal(messageOf(error).replace(/^\w+: |\.$/g, ''));
  }
  throw refusal('that date never comes');
}
