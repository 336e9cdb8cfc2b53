import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canStart, drops } from '../support/file-servers/drops.ts';
import { example, sourceOf } from './example.ts';

async function onServer(kind: 'ftp' | 's3', name: string) {
  const drop = await drops[kind](sourceOf(name).inputs);
  const date = (file: string, time: string) =>
    utimesSync(`${drop.root}/in/${file}`, new Date(time), new Date(time));
  return { drop, date, job: example(name, { server: drop.url }) };
}

const INBOX = 'server://in';
const on = (time: string) => ({ runDate: new Date(time) });

test('s3-duplicates logs both copies of a record, and loads one', async () => {
  const { drop, job } = await onServer('s3', 's3-duplicates');
  const report = await job.run({ INBOX, DONE: 'server://done' });
  expect(
    report.log.filter(({ level }) => level === 'warning').map(({ message }) => message),
  ).toEqual([
    'Duplicate payment P-102 in payments_1.csv, line 3',
    'Duplicate payment P-102 in payments_2.csv, line 2',
  ]);
  expect(job.sql('select payment, account, file from payments order by 1')).toEqual([
    'P-101 00417 payments_1.csv',
    'P-102 00988 payments_1.csv',
    'P-103 00417 payments_2.csv',
  ]);
  expect(await drop.names()).toEqual(['done/payments_1.csv', 'done/payments_2.csv']);
});

describe.skipIf(!canStart('ftp'))('on FTP', () => {
  test('ftp-modified-since takes the day so far, and repeats nothing when it looks back', async () => {
    const { date, job } = await onServer('ftp', 'ftp-modified-since');
    date('levels_a.csv', '2025-03-17T23:59:59Z');
    date('levels_b.csv', '2025-03-18T00:00:00Z');
    await job.run({ INBOX, DAYS_BACK: 0 }, on('2025-03-18T23:00Z'));
    expect(job.sql('select silo from silo_levels')).toEqual(['B1']);
    await job.run({ INBOX }, on('2025-03-18T23:30Z'));
    expect(job.sql('select silo from silo_levels')).toEqual(['B1', 'A1', 'A2']);
  });

  test("ftp-date-in-name takes the run date's files", async () => {
    const { job } = await onServer('ftp', 'ftp-date-in-name');
    await job.run({ INBOX, DAY: '' }, on('2025-03-17T23:00Z'));
    expect(job.sql('select day, silo from silo_counts')).toEqual(['2025-03-17 A1']);
    await job.run({ INBOX });
    expect(job.sql('select day, count(*) from silo_counts group by 1')).toEqual([
      '2025-03-17 1',
      '2025-03-18 3',
    ]);
  });

  test('ftp-new-files misses no file that comes just before midnight', async () => {
    const { drop, date, job } = await onServer('ftp', 'ftp-new-files');
    await job.run({ INBOX }, on('2025-03-18T23:55Z'));
    await drop.put({ 'in/late.csv': 'silo,tonnes\nC1,5\n' });
    date('late.csv', '2025-03-18T23:59Z');
    const next = await job.run({ INBOX }, on('2025-03-19T23:55Z'));
    expect(next.files.map(({ path }) => path)).toEqual(['server://in/late.csv']);
    expect(job.sql('select file, count(*) from silo_readings group by 1')).toEqual([
      'evening.csv 1',
      'late.csv 1',
      'morning.csv 2',
    ]);
    expect(await drop.names()).toHaveLength(3);
  });
});
