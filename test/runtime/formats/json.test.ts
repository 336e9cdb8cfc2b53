import { describe, expect, test } from 'vitest';
import { folder, resultOf } from '../../support/run-script.ts';
import { read, records, recordsOfAll, refusal, report } from './reading.ts';

const many = (count: number, row: (index: number) => object) =>
  Array.from({ length: count }, (_, index) => row(index));

describe.each([
  { name: 'a.json', file: (rows: string[]) => `[\n${rows.join(',\n')}\n]` },
  { name: 'a.jsonl', file: (rows: string[]) => `\n${rows.join('\r\n')}` },
])('$name', ({ name, file }) => {
  test('numbers keep all their digits', async () => {
    const row =
      '{"id":9007199254740995,"sum":0.12345678901234567890123,"x":1.5e3,"big":89440000000000000011}';
    expect(await records(name, file([row]))).toEqual([
      {
        id: '9007199254740995',
        sum: '0.12345678901234567890123',
        x: 1500,
        big: '89440000000000000011',
      },
    ]);
  });

  test('a string stays a string unless it is a date', async () => {
    const row =
      '{"n":"12","yes":"true","none":"","pad":" a ","day":"2024-09-18","at":"2024-09-18T04:09:08+02:00"}';
    const { rows, types } = await read(name, file([row]));
    expect(types).toEqual(['STRING', 'STRING', 'STRING', 'STRING', 'DATE', 'TIMESTAMP']);
    expect(rows).toEqual([['12', 'true', '', ' a ', '2024-09-18', '2024-09-18 02:09:08']]);
  });

  test('a schema types strings, and a number is never read by decimalSeparator', async () => {
    const schema = [
      ['n', 'INT'],
      ['price', 'DECIMAL(6,3)'],
      ['label', 'DOUBLE'],
    ];
    const content = file(['{"n":"12","price":1.234,"label":"1,5"}']);
    const { rows } = await read(name, content, { schema, decimalSeparator: ',' });
    expect(rows).toEqual([[12, '1.234', 1.5]]);
  });

  test('nested fields become columns and nested lists JSON text', async () => {
    const rows = ['{"a":{"b":1,"c":{"d":true}},"tags":[ 1.10, "x y", {"k": []} ]}', '{"a":null}'];
    expect(await records(name, file(rows))).toEqual([
      { 'a.b': 1, 'a.c.d': true, tags: '[1.10,"x y",{"k":[]}]' },
      { 'a.b': null, 'a.c.d': null, tags: null },
    ]);
  });

  test('a key or a kind that is first seen late', async () => {
    const rows = many(20_000, () => ({ sku: 'K1', qty: 1 })).map((row) => JSON.stringify(row));
    const content = file([...rows, '{"qty":"n/a","rebate":5,"sku":"K2"}']);
    const last = await read(name, content, { lineNumberColumn: 'at' }, '.toRows().slice(-2)');
    expect(last.rows).toEqual([
      ['K1', '1', null, 20_001],
      ['K2', 'n/a', 5, 20_002],
    ]);
  });

  test.each([
    ['many keys', (n: number) => `f${n}`, 200, false],
    ['many nested keys', (n: number) => `f${n}`, 900, true],
    ['long keys', (n: number) => `${n}`.padEnd(40_000, 'k'), 2, false],
  ])('records with %s, some left out', async (_, key, width, nested) => {
    const rows = many(120, (row) => {
      const fields = many(width, (at) => [key(at), `${row}-${at}`]).filter(
        (__, at) => (at + row) % 3,
      );
      return nested ? { in: Object.fromEntries(fields) } : Object.fromEntries(fields);
    });
    const found = await records(name, file(rows.map((row) => JSON.stringify(row))));
    const filled = Object.values(found[119]!).filter(Boolean).sort();
    expect(filled).toEqual(Object.values(nested ? rows[119].in : rows[119]).sort());
  });

  test('many wide records keep their order', async () => {
    const rows = many(20_000, (row) => Object.fromEntries(many(50, (at) => [`f${at}`, row + at])));
    const content = file(rows.map((row) => JSON.stringify(row)));
    const misplaced = '.filter((row, index) => row.f39 !== index + 39 || row.at !== index + 2)';
    expect((await read(name, content, { lineNumberColumn: 'at' }, misplaced)).rowCount).toBe(0);
  });

  test('a record longer than a chunk of text', async () => {
    const content = file(['{"text":"a"}', JSON.stringify({ text: 'é"\n'.repeat(900_000) })]);
    const { rows } = await read(name, content, {}, '.map((row) => ({ n: row.text.length }))');
    expect(rows).toEqual([[1], [2_700_000]]);
  });

  test.each([
    ['{"a":1,"a":2}', /line 2.*"a" comes twice/],
    ['{"a":01}', /line 2.*not JSON/],
    ['2024-01-31', /line 2.*not JSON.*2024-01-31/],
    ["{'a':1}", /line 2.*double quotes/],
    ['{"a":"\\ud800"}', /line 2.*half of a character/],
    ['{"a":"\\q"}', /line 2.*backslash/],
    [`{"a":${'['.repeat(5000)}`, /INPUT_LIMIT.*200 levels/],
    [JSON.stringify(Object.fromEntries(many(20_000, () => ({})).entries())), /INPUT_LIMIT.*fields/],
  ])('refuses bad record %#', async (row, cause) => {
    expect(await refusal(name, file([row]))).toMatch(cause);
  });

  test('characters and line ends that fall between chunks of the file', async () => {
    const content = file(
      many(70_000, () => ({ a: 'é東😀\ufeff' })).map((row) => JSON.stringify(row)),
    );
    const { rows } = await read(
      name,
      `\ufeff${content}`,
      { lineNumberColumn: 'at' },
      '.groupBy(["a"], { last: ["max", "at"] })',
    );
    expect(rows).toEqual([['é東😀\ufeff', 70_001]]);
  });

  test('its bytes must be in the encoding', async () => {
    const content = Buffer.from(file(['{"a":"Köln"}']), 'latin1');
    expect(await refusal(name, content)).toMatch(/^BAD_ENCODING.*line 2/);
    expect(await refusal(name, Buffer.from(file(['1']), 'utf16le'))).toMatch(/^BAD_ENCODING/);
    expect(await refusal(name, Buffer.from(`${file(['1'])}\xe6\x9d`, 'latin1'))).toMatch(
      /^BAD_ENCODING/,
    );
    expect(await records(name, content, { encoding: 'windows-1252' })).toEqual([{ a: 'Köln' }]);
  });

  test("a row's limit counts characters, not bytes", async () => {
    const of = (text: string) => file([JSON.stringify({ text })]);
    const { rows } = await read(
      name,
      of('東'.repeat(6e6)),
      {},
      '.map((row) => ({ n: row.text.length }))',
    );
    expect(rows).toEqual([[6e6]]);
    expect(await refusal(name, of('a'.repeat(17e6)))).toMatch(/^INPUT_LIMIT.*line 2/);
  });

  test('a file of spaces is empty', async () => {
    expect(await refusal(name, ' \n')).toMatch(/^EMPTY_FILE/);
  });
});

describe('a JSON document', () => {
  const orders = JSON.stringify({
    id: 7,
    orders: [
      { items: [{ id: 'a' }, { id: 'b' }], id: 1, customer: { name: 'Ada' } },
      { id: 2, items: [] },
      { id: 3, items: { id: 'c' } },
    ],
    day: '2024-09-18',
  });

  test('has its rows in the one list, with the plain fields before and after it', async () => {
    const [first] = await records('a.json', orders);
    expect(first).toMatchObject({
      'document.id': 7,
      day: '2024-09-18',
      id: 1,
      'customer.name': 'Ada',
    });
  });

  test.each(['orders.items', '$.orders[*].items[*]'])(
    'has its rows at %s',
    async (documentPath) => {
      const { names, rows } = await read('a.json', orders, { documentPath });
      expect(names).toEqual(['document.id', 'day', 'orders.id', 'id']);
      expect(rows.map((row) => row.slice(2))).toEqual([
        [1, 'a'],
        [1, 'b'],
        [3, 'c'],
      ]);
    },
  );

  test('rows keep their order when many parents are joined on', async () => {
    const parents = many(100_000, (id) => ({ items: [{ n: id * 2 }, { n: id * 2 + 1 }], id }));
    const misplaced = '.filter((row, index) => row.n !== index || row.id !== index >> 1)';
    const options = { documentPath: 'items' };
    expect((await read('a.json', JSON.stringify(parents), options, misplaced)).rowCount).toBe(0);
  });

  test('with two lists asks for documentPath', async () => {
    expect(await refusal('a.json', '{"a":[{"x":1}],"b":{"c":[{"y":1}]}}')).toMatch(
      /^AMBIGUOUS.*"a", "b.c".*documentPath/,
    );
  });

  test('a wrong path names what repeats', async () => {
    expect(await refusal('a.json', orders, { documentPath: 'order' })).toMatch(
      /repeats is: "orders"/,
    );
  });

  test('an empty list has no rows, and the columns of the schema', async () => {
    const options = { documentPath: 'orders', schema: [['id', 'INT']] };
    expect(await read('a.json', '{"n":0,"orders":[]}', options)).toMatchObject({
      rowCount: 0,
      types: ['INT'],
    });
    expect(await refusal('a.json', '[]')).toMatch(/^EMPTY_FILE.*schema/);
    expect(await refusal('a.json', '{"id":1,"tags":[]}')).toMatch(/^AMBIGUOUS/);
  });

  test('one object is one row, and so is each of several', async () => {
    expect(await records('a.json', '{"a":{"b":1}}')).toEqual([{ 'a.b': 1 }]);
    expect(await records('a.json', '{"t":[1,2]}\n{"t":[3]}')).toEqual([
      { t: '[1,2]' },
      { t: '[3]' },
    ]);
  });

  test.each(['[{"a":1},\n{"a":2}', '[{"a":1},\n{"a":"x', '[{"a":1},\n'])(
    'cut off: %j',
    async (text) => {
      expect(await refusal('a.json', text)).toMatch(/^BAD_FILE.*line 2.*cut off/);
    },
  );
});

describe('files that are read together', () => {
  test.each([['json'], ['jsonl'], [['json', 'jsonl', 'json']]])(
    "an outer field is never in a row's column: %s",
    async (ending) => {
      const files = [
        '{"id":"b1","r":[{"q":4}]}',
        '{"r":[{"id":1,"q":5}]}',
        '{"id":"b3","r":[{"id":2}]}',
      ];
      expect(await recordsOfAll(ending, files, { documentPath: 'r' })).toEqual([
        { 'document.id': 'b1', id: null, q: 4 },
        { 'document.id': null, id: 1, q: 5 },
        { 'document.id': 'b3', id: 2, q: null },
      ]);
    },
  );

  test.each([
    ['json', ['{"id":1,"ID":2}', '{"ID":20,"id":10}'], ['id', 'ID_2']],
    ['json', ['{"a":1," a":2}', '{" a":20,"a":10}'], ['a', 'a_2']],
    ['json', ['{"a.b":1,"a":{"b":2}}', '{"a":{"b":20},"a.b":10}'], ['a.b', 'a.b_2']],
    ['csv', ['id,ID\n1,2', 'ID,id\n20,10'], ['id', 'ID_2']],
    ['csv', ['n,n\n1,2', 'N,N\n10,20'], ['n', 'n_2']],
    ['json', ['{"id":1,"n":2}', '{"N":20,"ID":10}'], ['id', 'n']],
  ])('a name means one column: %s %j', async (ending, files, [first, second]) => {
    expect(await recordsOfAll(ending, files)).toEqual([
      { [first]: 1, [second]: 2 },
      { [first]: 10, [second]: 20 },
    ]);
  });

  test('a numbered name is one that no file has', async () => {
    expect(await recordsOfAll('json', ['{"ID":1}', '{"id":2,"ID":3}', '{"id_2":4}'])).toEqual([
      { ID: 1, id_3: null, id_2: null },
      { ID: 3, id_3: 2, id_2: null },
      { ID: null, id_3: null, id_2: 4 },
    ]);
  });
});

describe('JSON Lines', () => {
  test('an indented document names its format', async () => {
    expect(await refusal('a.jsonl', '[\n{"a":1}\n]')).toMatch(/format: "json"/);
  });

  test('files are typed together, whichever has only nulls', async () => {
    const root = folder({
      'a.jsonl': '{"n":null,"d":"2024-09-18"}',
      'b.jsonl': '{"n":1.234,"d":null,"s":"7"}',
    });
    const { rows } = await resultOf('DatasetUtil.readFiles("*.jsonl", { decimalSeparator: "," })', {
      root,
    });
    expect(rows).toEqual([
      [null, '2024-09-18', null],
      [1.234, null, '7'],
    ]);
  });

  test('sets bad lines aside', async () => {
    const content = '{"a":1}\n{"a":\n{"a":2} x\n3\n{"a":4}\n';
    const options = { onBadRow: 'reject' };
    expect(await report('a.jsonl', content, options)).toMatchObject({
      status: 'degraded',
      result: { rows: [[1], [4]] },
    });
    const { rows } = await read('a.jsonl', content, options, '.rejects().select(["line", "text"])');
    expect(rows).toEqual([
      [2, '{"a":'],
      [3, '{"a":2} x'],
      [4, '3'],
    ]);
  });

  test.each([
    ['null\n{"a":1}\n{"a":2}', [1]],
    ['null\nnull\nnull\n{"a":1}\n{"a":2}', [1, 2, 3]],
    ['["a"]\n{"a":1}\n{"a":2}', [1]],
    ['x\nx\nx\n{"a":1}\n{"a":2}', [1, 2, 3]],
    ['{"count":2}\n1\n2', [1]],
  ])('the stray lines of %j are the bad ones', async (content, lines) => {
    const options = { onBadRow: 'reject' };
    expect((await read('a.jsonl', content, options)).rows).toEqual([[1], [2]]);
    const { rows } = await read('a.jsonl', content, options, '.rejects().select(["line"])');
    expect(rows.flat()).toEqual(lines);
  });

  test.each([
    '{"r":[{"b":0},{"a":1,"a":2}]}',
    '{"r":{"b":{"a":1,"a":2}}}',
    '{"a":1,"r":[{"b":0}],"a":2}',
    '{"r":[{"b":0}],"beside":[{"a":1,"a":2}]}',
  ])('with a path, the key that comes twice in %s makes a bad line', async (line) => {
    const content = `{"r":[{"n":1}]}\n${line}\n{"r":[{"n":2}]}`;
    const options = { documentPath: 'r', onBadRow: 'reject' };
    expect(await records('a.jsonl', content, options)).toEqual([{ n: 1 }, { n: 2 }]);
    expect(await refusal('a.jsonl', content, { documentPath: 'r' })).toMatch(
      /^BAD_ROW.*line 2.*"a" comes twice/,
    );
  });

  test.each([
    ['a.jsonl', '$'],
    ['a.jsonl', 'a'],
    ['a.json', '$'],
  ])('%s at %s may be files that were joined with their marks', async (name, documentPath) => {
    const content = '\ufeff{"a":1}\n\ufeff\ufeff{"a":2}\n\ufeff';
    expect(await records(name, content, { documentPath })).toEqual([{ a: 1 }, { a: 2 }]);
  });

  test('a bad line adds no column, and changes no type', async () => {
    const content = '{"a":1}\n{"a":"x","b":{"c":1}\n{"d":1,"d":2}\r{"a":2}';
    expect(
      await records('a.jsonl', content, { onBadRow: 'reject', lineNumberColumn: 'at' }),
    ).toEqual([
      { a: 1, at: 1 },
      { a: 2, at: 4 },
    ]);
  });

  test.each(['$', 'n'])('with only bad lines at %s, it has no rows', async (documentPath) => {
    const options = { documentPath, onBadRow: 'reject', schema: [['a', 'INT']] };
    expect(await report('a.jsonl', '{"a":\n', options)).toMatchObject({
      status: 'degraded',
      result: { rowCount: 0 },
    });
  });

  test('with a path, a bad line gives none of its rows', async () => {
    const content = '{"id":1,"n":[1,2]}\n{"id":2,"n":[3,\n{"n":[4],"id":3}';
    const { rows } = await read('a.jsonl', content, { documentPath: 'n', onBadRow: 'reject' });
    expect(rows).toEqual([
      [1, 1],
      [1, 2],
      [3, 4],
    ]);
  });
});

test('an answer with no rows and a list of errors does not give the errors as rows', async () => {
  const failed = '{"data":[],"errors":[{"code":5}]}';
  expect(await refusal('a.json', failed)).toMatch(/^AMBIGUOUS: .*"data", "errors"/);
  expect(await records('a.json', '{"errors":[],"data":[{"id":1}]}')).toEqual([{ id: 1 }]);
  expect(await records('a.json', '{"errors":[{"code":5}],"warnings":[]}')).toEqual([{ code: 5 }]);
});

test.each([
  ['{"data":[],"included":[{"id":9}]}', '"data", "included"'],
  ['{"sales":[],"refunds":[{"id":9}]}', '"sales", "refunds"'],
  ['{"data":null,"errors":[{"code":5}]}', '"errors", "$"'],
  ['{"amount":{"eur":5},"links":[{"rel":"a"}]}', '"links", "amount", "$"'],
  ['{"id":7,"tags":["a","b"],"total":5.5}', '"tags", "$"'],
])('the one filled list of %s is not taken for its rows', async (text, places) => {
  expect(await refusal('a.json', text)).toContain(`several places: ${places}.`);
});

test.each([
  ['{"data":[{"id":1}],"included":[]}', 1],
  ['{"count":0,"data":[],"errors":[]}', 0],
  ['{"ids":[1,2]}', 2],
  ['{"issues":[{"id":1}],"warningMessages":[]}', 1],
  ['{"count":2,"results":[1,2]}', 2],
])('the rows of %s need no path', async (text, rowCount) => {
  const options = rowCount ? {} : { schema: [['id', 'INT']] };
  expect(await read('a.json', text, options)).toMatchObject({ rowCount });
});

test.each([
  ['items', 'items'],
  ['items[]', undefined],
  ['', undefined],
])('the key "%s" is reported as a documentPath only if that leads to it', async (key, path) => {
  const { files } = await report('a.json', JSON.stringify({ [key]: [{ n: 1 }, { n: 2 }] }));
  expect(files).toMatchObject([{ rows: 2 }]);
  expect(files[0].detected.documentPath).toBe(path);
});

test.each(['{"id":{"0":7,"1":8},"n":{"0":1,"1":2}}', '{"0":{"id":7,"n":1},"1":{"id":8,"n":2}}'])(
  'numbered rows are not taken for one wide row unasked: %s',
  async (text) => {
    expect(await refusal('a.json', text)).toMatch(/^AMBIGUOUS.*orient="records"/);
    expect((await read('a.json', text, { documentPath: '$' })).rows[0]).toHaveLength(4);
  },
);
