import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { databases, startMariadb } from '../../support/databases.ts';
import { available } from '../../support/programs.ts';
import { runOn } from './stock.ts';

let withoutInfile: ReturnType<typeof startMariadb> | undefined;
const batched = {
  kind: 'mariadb',
  route: ' without LOAD DATA',
  create: async (setUp?: string) =>
    (
      await (withoutInfile ??= startMariadb(['--local-infile=0', '--max-allowed-packet=1M']))
    ).database(setUp),
};
const routes = [
  ...databases.map((one) => ({ ...one, route: '' })),
  ...(available('mariadb') ? [batched] : []),
].map((one) => ({ ...one, title: one.kind + one.route }));

const ALL = 'mariadb postgres sqlite';
const SERVERS = 'mariadb postgres';

/** The databases, a column's type, a value that it keeps, and one that it would change. */
const cases: [string, string, string, string][] = [
  [ALL, 'int', '2', '2.5'],
  [ALL, 'int', '7', 'seven'],
  [ALL, 'bigint', '9223372036854775807', '9223372036854775808'],
  [ALL, 'double precision', '0.1', '9007199254740993'],
  [ALL, 'date', '2024-02-29', '2024-02-29 10:00:00'],
  [ALL, 'int not null', '0', ''],
  [ALL, 'int check (v > 0)', '1', '-1'],
  [SERVERS, 'smallint', '-32768', '32768'],
  [SERVERS, 'int', '99999999', '2147483648'],
  ['mariadb', 'tinyint', '127', '128'],
  ['mariadb', 'int unsigned', '0', '-1'],
  [SERVERS, 'varchar(3)', '箱🙂é', 'abcd'],
  [SERVERS, 'varchar(3)', 'ab ', 'abc '],
  [SERVERS, 'decimal(5,2)', '999.99', '1.005'],
  [SERVERS, 'decimal(5,2)', '-0.07', '1000'],
  [SERVERS, 'decimal(60,30)', '123456789012.000000000000000000000000000001', '1e-31'],
  [SERVERS, 'time(0)', '14:05:00', '14:05:00.5'],
  [SERVERS, 'float4', '0.1', '16777217'],
  ['mariadb', 'datetime', '2024-09-18 04:09:08', '2024-09-18 04:09:08.5'],
  ['mariadb', 'timestamp not null default current_timestamp', '2024-09-18 04:09:08', ''],
  ['mariadb', 'timestamp null', '2024-09-18 04:09:08', '1950-01-01 00:00:00'],
  ['mariadb', 'bigint unsigned', '18446744073709551615', '-1'],
  ['mariadb', 'bit(3)', '1', '8'],
  ['mariadb', 'year', '2024', '24'],
  ['mariadb', 'double(6,2)', '1.25', '1.255'],
  ['mariadb', "enum('it''s','b')", "it's", '1'],
  ['mariadb', "set('a','b')", 'b', '3'],
  ['mariadb', 'varchar(5) character set latin1', 'é€', '箱'],
  ['mariadb', 'varchar(5) character set cp1251', 'да', '箱'],
  ['mariadb', 'tinytext', 'é'.repeat(127), 'é'.repeat(128)],
  ['postgres', 'timestamp(0)', '2024-09-18 04:09:08', '2024-09-18 04:09:08.5'],
  ['postgres', 'numeric', '0.123456789012345678901234567890123456789012', 'lots'],
  ['postgres', 'uuid', '123e4567-e89b-12d3-a456-426614174000', 'none'],
  ['postgres', 'price', '1.25', '1.255'],
  ['sqlite', 'decimal(30,2)', '1.25', '1234567890123456789.25'],
  ['sqlite', 'string', 'K7', '007'],
];

describe.each(routes)('$title', ({ kind, create }) => {
  const own = cases.filter(([kinds]) => kinds.includes(kind)).map(([, ...rest]) => rest);

  test.each(own)('%s keeps %s and refuses "%s"', async (type, good, bad) => {
    const db = await create(
      `${kind === 'postgres' ? 'create domain price as numeric(5,2);' : ''} create table t (n int, v ${type})`,
    );
    const script =
      'DatasetUtil.readFile("a.csv").writeTo("db", "t"); DatasetUtil.query("db", "select v from t")';
    const refused = await runOn(db, script, { files: { 'a.csv': `n,v\n1,${good}\n2,${bad}\n` } });
    expect(refused.error).toMatchObject({ code: 'BAD_VALUE', kind: 'data' });
    if (!type.includes('check')) {
      expect(refused.error?.message).toContain('a.csv, line 3, column "v"');
      expect(refused.error?.message).toContain(bad.slice(0, 10) || 'an empty cell');
    }
    const kept = await runOn(db, script, { files: { 'a.csv': `n,v\n1,${good}\n` } });
    expect([kept.error, kept.result?.rows.map(String)]).toEqual([null, [good]]);
  });

  test('every type comes back from a new table as it went in, in any zone', async () => {
    const db = await create();
    const rows = `DatasetUtil.sql(\`select * from (values
      (1, 'x', 9007199254740993, 0.1::double + 0.2::double, 12345678901234567890.0123456789::decimal(38,10), true,
        date '0001-01-01', timestamp '2024-03-31 02:30:00.000001', '\\\\x00\\\\xFF\\\\x5C\\\\x0A'::blob),
      (2, '', -9223372036854775807, 1.7976931348623157e308, -0.5, false, date '9999-12-31', timestamp '1969-12-31 23:59:59', ''::blob),
      (3, null, null, 5e-324, null, null, null, null, null)) as t (n, s, i, d, m, b, day, moment, bytes)\`)`;
    const options = { timezone: 'Europe/Berlin' };
    const sent = await runOn(db, `var t = ${rows}; t.writeTo("db", "t"); t`, options);
    const back = await runOn(db, 'DatasetUtil.query("db", "select * from t order by n")', options);
    expect([sent.error, sent.result?.rowCount]).toEqual([null, 3]);
    expect(back.result).toEqual(sent.result);
  });

  test('rows that outrun the database all arrive as they were', async () => {
    const db = await create('create table t (n int, v varchar(250))');
    const rows = `select n::int as n, repeat(lpad(n::varchar, 8, '0'), 30) as v from range(80000) r(n)`;
    const { error, result } = await runOn(
      db,
      `const sent = DatasetUtil.sql("${rows}");
      sent.writeTo("db", "t");
      const back = DatasetUtil.query("db", "select * from t");
      DatasetUtil.sql("select count(*) from (from sent intersect all from back)", { sent, back })`,
    );
    expect([error, result?.rows]).toEqual([null, [[80_000]]]);
  });

  test('any text and any DOUBLE come back unchanged', async () => {
    const pieces = [
      '\\',
      '\\N',
      '\\.',
      'NULL',
      '\t',
      '\n',
      '\r',
      '"',
      "'",
      ',',
      ' ',
      '\x1a',
      '箱🙂',
      'é',
      '0',
      ...(kind === 'postgres' ? [] : ['\0']),
    ];
    const texts = [
      ...pieces,
      '',
      null,
      ...(await fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 }), {
        seed: 1,
        numRuns: 400,
      })),
    ];
    const doubles = await fc.sample(fc.double({ noNaN: true, noDefaultInfinity: true }), {
      seed: 1,
      numRuns: texts.length,
    });
    const rows = texts.map((text, n) => ({ text, n, d: doubles[n]! + 0 }));
    const db = await create();
    const { result, error } = await runOn(
      db,
      `var t = DatasetUtil.fromRows(ROWS); t.writeTo("db", "t"); t.select("text").writeTo("db", "lone");
      DatasetUtil.query("db", "select * from t order by n")`,
      { values: { ROWS: rows } },
    );
    expect([error, result?.rows]).toEqual([null, rows.map(Object.values)]);
    expect((await db.sql('select text from lone')).flat().sort()).toEqual(texts.toSorted());
  });

  test('awkward text in a small file comes back unchanged', async () => {
    const texts = ['\ufeffmark', 'D:\\new', '\\N', '\\.', 'tab\t', 'two\r\nlines', '', null];
    const files = { 'a.jsonl': texts.map((text, n) => JSON.stringify({ text, n })).join('\n') };
    const db = await create();
    await runOn(db, 'DatasetUtil.readFile("a.jsonl").writeTo("db", "t")', { files });
    expect((await db.sql('select text from t order by n')).flat()).toEqual(texts);
  });

  test('many rows, and rows larger than a packet together, all arrive', async () => {
    const db = await create();
    const rows = `DatasetUtil.sql("select i, repeat('x', case when i < 40 then 100000 else 1 end) as s from range(20000) as r (i)")`;
    expect((await runOn(db, `${rows}.writeTo("db", "t")`)).error).toBeNull();
    expect(await db.sql('select count(*), sum(i), sum(length(s)) from t')).toEqual([
      ['20000', '199990000', '4019960'],
    ]);
  });

  test("a text column gets the file's spelling, and a number column a boolean as 1 or 0", async () => {
    const db = await create('create table t (price text, day text, ok int)');
    const files = { 'a.csv': 'price,day,ok\n1.50,18.09.2024,true\n' };
    await runOn(
      db,
      'DatasetUtil.readFile("a.csv", { dateFormat: "dd.MM.yyyy" }).writeTo("db", "t")',
      { files },
    );
    expect(await db.sql('select * from t')).toEqual([['1.50', '2024-09-18', '1']]);
  });
});
