import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { effectDetail, planSteps } from '../../editor-ui/report/plan-sentences.ts';
import { readCall } from '../../editor-ui/samples/read-call.ts';
import { likelyType } from '../../editor-ui/variables/likely-type.ts';
import { formatBytes, formatDuration } from '../../editor-ui/wording/quantities.ts';

describe('the plan in plain words', () => {
  const sentences = (effects, preview = true) =>
    planSteps(effects, preview).map((step) => step.sentence);
  const move = (name, folder, status = 'planned') => ({
    kind: 'move',
    status,
    path: `/in/${name}`,
    to: `${folder}/${name}`,
  });
  const write = { kind: 'write', status: 'planned', table: 'sales', mode: 'append', rows: 1204 };

  test('neighbouring moves to one folder are one sentence, and the order is kept', () => {
    expect(
      sentences([
        write,
        move('a', '/done'),
        move('b', '/done'),
        move('c', '/bad'),
        move('d', '/done'),
      ]),
    ).toEqual([
      'Would append 1,204 rows to sales',
      'Would move 2 files to /done',
      'Would move c to /bad',
      'Would move d to /done',
    ]);
  });

  test('a failure is never counted among what would work', () => {
    expect(sentences([move('a', '/done'), move('b', '/done', 'failed')])).toEqual([
      'Would move a to /done',
      'Would fail to move b to /done',
    ]);
  });

  test('a move that failed early names the folder as the script gave it', () => {
    const failed = { kind: 'move', status: 'failed', path: '/in/a', to: '/done/2024' };
    expect(sentences([failed])).toEqual(['Would fail to move a to /done/2024']);
    expect(effectDetail(failed)).toBe('/in/a');
  });

  test('a run is told in the past', () => {
    const effects = ['done', 'failed', 'started', 'skipped'].map((status) => ({
      ...write,
      status,
    }));
    expect(sentences(effects, false)).toEqual([
      'Appended 1,204 rows to sales',
      'Failed to append 1,204 rows to sales',
      'Began to append 1,204 rows to sales',
      'Added no rows to sales',
    ]);
  });

  test('an overwrite says how many rows it removes', () => {
    const overwrite = {
      ...write,
      mode: 'overwrite',
      rows: 1,
      deletedRows: 9000,
      connection: 'shop',
    };
    expect(sentences([overwrite])).toEqual(['Would overwrite sales with 1 row']);
    expect(effectDetail(overwrite)).toBe('on shop, removing 9,000 rows');
  });
});

test.each([
  ['INBOX_FOLDER', 'path'],
  ['ARCHIVE_ROOT_PATH', 'path'],
  ['FILE_PATTERN', 'string'],
  ['DATE_FORMAT', 'string'],
  ['START_DATE', 'date'],
  ['UPDATE', 'string'],
  ['SFTP_PORT', 'number'],
  ['REPORT', 'string'],
  ['SHOP_PASSWORD', 'secret'],
  ['API_KEY', 'secret'],
  ['SORT_KEY', 'string'],
  ['IS_FINAL', 'boolean'],
  ['TARGET_CONNECTION', 'connection'],
])('%s is likely a %s', (name, type) => expect(likelyType(name)).toBe(type));

test('any path and column name stay text in the inserted call', () => {
  const text = fc.string({ unit: 'binary' });
  const property = fc.property(text, text, (path, name) => {
    const code = readCall(path, { sheet: name }, [{ name, type: 'INT' }]);
    const given = new Function('DatasetUtil', `return ${code}`)({ readFile: (...all) => all });
    expect(given).toEqual([path, { sheet: name, schema: [[name, 'INT']] }]);
  });
  fc.assert(property, { seed: 4 });
});

test('sizes and durations', () => {
  expect([0, 999, 1500, 2_340_000].map(formatBytes)).toEqual(['0 B', '999 B', '1.5 kB', '2.34 MB']);
  expect([12.4, 1500, 119_600, 3_660_000].map(formatDuration)).toEqual([
    '12 ms',
    '1.5 s',
    '2 min 0 s',
    '1 h 1 min',
  ]);
});
