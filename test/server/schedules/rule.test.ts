import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decide } from '../../../server/schedules/due.ts';
import { checkRule, Rule } from '../../../server/schedules/rule.ts';
import { HOUR, MINUTE } from '../../../server/time.ts';

const iso = (ms: number) => new Date(ms).toISOString();

test.each([
  ['15 2 * * 1-5', 'At 02:15, Monday through Friday'],
  ['*/2 * * * * *', 'Every 2 seconds'],
  [' 0  0 L * * ', 'At 00:00, on the last day of the month'],
  ['@daily', 'At 00:00, every day'],
  ['0 0 29 2 *', 'At 00:00, on day 29 of the month, only in February'],
])('"%s" is "%s"', (cron, words) => {
  expect(checkRule(cron, 'Europe/Berlin').words).toBe(words);
});

test.each([
  ['', /needs 5 fields.*has 0/],
  ['* * *', /has 3/],
  ['0 0 0 * * * 2030', /has 7/],
  ['2030-05-05T00:00:00', /has 1/],
  ['61 * * * *', /minute: 61/],
  ['*/0 * * * *', /step/],
  ['every day at two am', /15 2 \* \* \*/],
  ['0 0 30 2 *', /never comes/],
  ['@reboot', /not supported/],
  ['@sometimes', /not a cron rule/],
])('"%s" is refused', (cron, message) => {
  expect(() => checkRule(cron, 'UTC')).toThrow(message);
});

describe('on the nights when Berlin changes its clocks', () => {
  const times = (cron: string, day: string) =>
    new Rule({ cron, timezone: 'Europe/Berlin' })
      .between(`${day}T00:00:00.000Z`, `${day}T02:00:00.000Z`, 99)
      .map((at) => at.slice(11, 16))
      .join(' ');

  // 02:00 becomes 03:00 at 01:00 UTC in March, and 03:00 becomes 02:00 at 01:00 UTC in October.
  test.each([
    ['15 2 * * *', '01:00', '00:15'],
    ['15 2,14 * * *', '01:00', '00:15'],
    ['15 1-3 * * *', '00:15 01:00 01:15', '00:15'],
    ['15 * * * *', '00:15 01:15', '00:15 01:15'],
    ['*/30 * * * *', '00:00 00:30 01:00 01:30 02:00', '00:00 00:30 01:00 01:30 02:00'],
  ])('"%s" comes at %s UTC, and at %s', (cron, spring, autumn) => {
    expect([times(cron, '2027-03-28'), times(cron, '2027-10-31')]).toEqual([spring, autumn]);
  });
});

const situations = fc.record({
  cron: fc.constantFrom('15 2 * * *', '0,30 1-3 * * *', '*/20 * * * *', '0 */2 * * *', '0 0 * * *'),
  change: fc.constantFrom(
    ['Europe/Berlin', '2027-03-28T01:00Z'],
    ['Europe/Berlin', '2027-10-31T01:00Z'],
    ['America/New_York', '2027-11-07T06:00Z'],
    ['America/Santiago', '2027-09-05T04:00Z'],
    ['Australia/Lord_Howe', '2027-10-02T15:30Z'],
  ),
  offset: fc.integer({ min: -3 * HOUR, max: 3 * HOUR }),
});

test('the occurrences are the same wherever one begins to look, and in both directions', () => {
  const property = fc.property(situations, ({ cron, change: [timezone, change], offset }) => {
    const rule = new Rule({ cron, timezone });
    const middle = Date.parse(change);
    const all = rule.between(iso(middle - 80 * HOUR), iso(middle + 30 * HOUR), 999);
    const instant = iso(middle + offset);
    expect(rule.after(instant)).toBe(all.find((at) => at > instant));
    expect(rule.latest(3, instant)).toEqual(all.filter((at) => at <= instant).slice(-3));
  });
  fc.assert(property, { seed: 8, numRuns: 150 });
});

test('each due occurrence is either run or counted in one skip', () => {
  const rule = new Rule({ cron: '*/20 * * * * *', timezone: 'UTC' });
  const first = '2027-01-01T00:00:00.000Z';
  const policies = fc.record({
    paused: fc.constantFrom(0, 1),
    missed: fc.constantFrom('all', 'latest', 'none'),
    overlap: fc.constantFrom('wait', 'skip'),
    maxWaiting: fc.integer({ min: 1, max: 12 }),
  });
  const property = fc.property(
    policies,
    fc.nat(5 * MINUTE),
    fc.nat(14),
    (policy, late, unfinished) => {
      const now = iso(Date.parse(first) + late);
      const { runs, skips, last } = decide(rule, policy, { first, now, unfinished });
      const skipped = skips.map((skip) => rule.between(skip.first, skip.last, 99));
      const due = rule.between(first, now, 99);
      expect([...runs, ...skipped.flat()].sort()).toEqual(due);
      expect(skips.map(({ count }) => count)).toEqual(skipped.map(({ length }) => length));
      expect(runs.length).toBeLessThanOrEqual(Math.max(0, policy.maxWaiting - unfinished));
      expect(last).toBe(due.at(-1));
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test('a time that the clocks skip on their way to midnight keeps its date', () => {
  const rule = new Rule({ cron: '30 23 * * *', timezone: 'America/Nuuk' });
  const days = ['2025-03-29T01:30:00.000Z', '2025-03-30T00:59:59.000Z', '2025-03-31T00:30:00.000Z'];
  expect(rule.between(days[0], days[2], 10)).toEqual(days);
  expect(rule.latest(1, '2025-03-30T12:00:00.000Z')).toEqual([days[1]]);
});
