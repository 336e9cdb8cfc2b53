import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addFiles } from '../support/run-script.ts';
import { example } from './example.ts';

const outcome = ({ status, error }) => error?.message ?? status;

test('daily-files loads three days once', async () => {
  const job = example('daily-files');
  expect([outcome(await job.run()), outcome(await job.run())]).toEqual(['succeeded', 'succeeded']);
  expect(job.sql('select count(*), sum(qty), min(store) from sales')).toEqual(['10 120 0042']);
  expect(job.files()).toEqual([17, 18, 19].map((day) => `done/sales_2025-03-${day}.csv`));
});

describe('five-day-window', () => {
  const loaded = ['2025-03-29 Rye', '2025-03-29 Oats', '2025-03-31 Spelt', '2025-04-02 Barley'];

  test('reaches into the month before, and sets the invalid file aside', async () => {
    const job = example('five-day-window');
    expect(outcome(await job.run())).toBe('degraded');
    expect(job.sql('select day, grain from intake')).toEqual(loaded);
    expect(job.files()).toEqual([
      'done/April-2025/intake_02_04_2025.csv',
      'done/March-2025/intake_29_03_2025.csv',
      'done/March-2025/intake_31_03_2025.csv',
      'in/March-2025/intake_28_03_2025.csv',
      'unprocessed/intake_01_04_2025.csv',
      'unprocessed/intake_01_04_2025.csv.reason.txt',
    ]);
  });

  test('can follow the run date, and leave the invalid file', async () => {
    const job = example('five-day-window');
    await job.run({ DAY: '', SET_ASIDE: false }, { runDate: new Date('2025-04-01T23:00Z') });
    expect(job.sql('select day, grain from intake')).toEqual([
      '2025-03-28 Rye',
      ...loaded.slice(0, 3),
    ]);
    expect(job.files()).toContain('in/April-2025/intake_01_04_2025.csv');
  });
});

test('xml-files loads all but the corrupt file', async () => {
  const job = example('xml-files');
  expect(outcome(await job.run())).toBe('degraded');
  expect(job.sql('select site, id, name from staff')).toEqual([
    'Leeds 1 Ada Marsh',
    'Leeds 2 Tom Okoro',
    'Porto 4 Inês Faria',
  ]);
  expect(job.files()).toEqual([
    'done/leeds.xml',
    'done/porto.xml',
    'error/lyon.xml',
    'error/lyon.xml.reason.txt',
  ]);
  expect((await job.run({ WAIT_SECONDS: 0 })).log[0].message).toMatch(/No file came/);
});

describe('master-table', () => {
  test('loads each type in its order, and logs each file', async () => {
    const job = example('master-table');
    expect(outcome(await job.run())).toBe('succeeded');
    expect(job.sql('select target, row_count from file_log order by rowid')).toEqual([
      'stage_bakers 2',
      'stage_deliveries 2',
      'stage_deliveries 1',
    ]);
    expect(
      job.sql(
        'select town, sacks from stage_deliveries join stage_bakers using (baker) order by 2',
      ),
    ).toEqual(['Ely 15', 'Ely 20', 'Hove 35']);
    expect(job.files()).toEqual([
      'done/depot/deliveries_0317.txt',
      'done/depot/deliveries_0318.txt',
      'done/office/bakers_0317.json',
      'file_types.csv',
    ]);
  });

  test('takes its master table from the database', async () => {
    const job = example('master-table');
    job.sql(
      'create table types (base_name text, folder text, format text, load_order int, target text)',
    );
    job.sql("insert into types values ('bakers_', 'office', 'json', 1, 'customers')");
    expect(outcome(await job.run({ MASTER_QUERY: 'select * from types' }))).toBe('succeeded');
    expect(job.sql('select target, row_count from file_log')).toEqual(['customers 2']);
  });
});

describe('drive-reader', () => {
  test.each([
    ['together', 1],
    ['each', 2],
  ])('loads the files %s', async (MODE, writes) => {
    const job = example('drive-reader');
    const report = await job.run({ MODE });
    expect(outcome(report)).toBe('succeeded');
    expect(report.effects.filter(({ table }) => table === 'lab_tests')).toHaveLength(writes);
    expect(job.sql('select * from lab_tests')).toEqual([
      'L1 13.5 tests_monday.csv',
      'L2 12.25 tests_monday.csv',
      expect.stringMatching(/^L3 14.5 tests_tuesday/),
    ]);
    expect(job.sql('select count(*) from lab_files where length(content) = size')).toEqual(['2']);
    expect(job.files()).toEqual([
      'done/tests_monday.csv',
      'done/tests_tuesday.zip',
      'in/readme.txt',
    ]);
  });

  test('lists raw files and moves none', async () => {
    const job = example('drive-reader');
    const before = job.files();
    const { result } = await job.run({ MODE: 'raw', PATTERN: '*', SUBFOLDERS: false });
    expect(result!.rows.map(([name]) => name)).toEqual(['readme.txt', 'tests_monday.csv']);
    expect(job.files()).toEqual(before);
  });
});

describe('orders-and-lines', () => {
  test('fills both tables', async () => {
    const job = example('orders-and-lines');
    expect(outcome(await job.run())).toBe('succeeded');
    expect(
      job.sql(
        'select number, customer, sku, qty from order_lines join orders on number = order_number order by qty',
      ),
    ).toEqual([
      '0072 Hove Crumb & Co SPE-25 2',
      '0071 Ely Bakehouse RYE-25 4',
      '0071 Ely Bakehouse OAT-10 12',
    ]);
    expect(job.files()).toEqual(['done/orders_0317.xml']);
  });

  test('fills neither if a line is refused', async () => {
    const job = example('orders-and-lines');
    job.sql('create table orders (number text, customer text, placed date)');
    job.sql('create table order_lines (order_number text, sku text, qty int check (qty < 10))');
    expect((await job.run()).status).toBe('failed');
    expect([job.sql('select * from orders'), job.files()]).toEqual([[], ['in/orders_0317.xml']]);
  });
});

test('bank-statement loads only the file that adds up', async () => {
  const job = example('bank-statement');
  addFiles(job.root, {
    'in/statement_cut.csv': 'booked,reference,amount\n2025-03-19,A,1.00\n2025-03-19,B,2',
  });
  expect(outcome(await job.run())).toBe('degraded');
  expect(job.sql('select reference from bank_entries')).toEqual([
    'Invoice 0071',
    'Invoice 0072',
    'Grain supplier',
  ]);
  expect(job.files().filter((name) => name.endsWith('.csv'))).toEqual([
    'done/statement_0317.csv',
    'rejected/statement_0318.csv',
    'rejected/statement_cut.csv',
  ]);
  expect(readFileSync(`${job.root}/rejected/statement_0318.csv.reason.txt`, 'utf8')).toBe(
    'The trailer says 2 entries for 305.00, but there are 2 for 305.50\n',
  );
});
