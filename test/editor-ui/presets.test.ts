import { expect, test } from 'vitest';
import { cronOf, firstRule, ruleOf } from '../../editor-ui/schedule/presets.ts';

test.each([
  ['*/15 * * * *', { preset: 'minutes', step: '15' }],
  ['7 * * * *', { preset: 'hourly', minute: '7' }],
  ['5 2 * * *', { preset: 'daily', time: '02:05' }],
  ['59 23 * * 1-5', { preset: 'weekdays', time: '23:59' }],
  ['0 0 * * 0', { preset: 'weekly', time: '00:00', weekday: '0' }],
  ['30 6 L * *', { preset: 'monthly', time: '06:30', day: 'L' }],
  ['30 6 31 * *', { preset: 'custom' }],
  ['*/7 * * * *', { preset: 'custom' }],
  ['05 2 * * *', { preset: 'custom' }],
  ['0 5 2 * * *', { preset: 'custom' }],
  ['@daily', { preset: 'custom' }],
])('%s is shown as %j, and saved unchanged', (cron, shown) => {
  expect(ruleOf(cron)).toMatchObject(shown);
  expect(cronOf(ruleOf(cron))).toBe(cron);
});

test.each(['6', '6:', '6:3', '24:00', ''])('the time %j gives no rule yet', (time) => {
  expect(cronOf({ ...firstRule, time })).toBe('');
});
