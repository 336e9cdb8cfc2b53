import { expect, test } from 'vitest';
import { folder, resultOf } from '../../support/run-script.ts';
import { read, records, recordsOfAll, refusal } from './reading.ts';

test('attributes, nested fields and the fields around the rows become columns', async () => {
  const xml = `<orders batch="7">
    <order id="1"><id>0051</id><total currency="EUR">5.5</total><to><city>Köln</city></to></order>
    <order id="2"><id>0E12</id><total/></order>
    <sent>2024-09-18</sent>
  </orders>`;
  const [first, second] = await records('a.xml', xml);
  expect(first).toEqual({
    batch: 7,
    sent: '2024-09-18',
    '@id': 1,
    id: '0051',
    total: 5.5,
    'total.currency': 'EUR',
    'to.city': 'Köln',
  });
  expect(second).toMatchObject({ id: '0E12', total: null });
});

test('a field is its namespace, whatever its prefix', async () => {
  const xml = `<r xmlns:m="urn:media" xmlns:i="http://www.w3.org/2001/XMLSchema-instance">
    <a:p xmlns:a="urn:x"><a:sku>K1</a:sku><title>one</title><m:title>two</m:title></a:p>
    <b:p xmlns:b="urn:x"><b:sku i:nil="true"/><m:title>three</m:title></b:p></r>`;
  expect(await records('a.xml', xml)).toEqual([
    { sku: 'K1', title: 'one', 'm:title': 'two' },
    { sku: null, title: null, 'm:title': 'three' },
  ]);
});

test('CDATA, character references, indented and mixed text', async () => {
  const xml = `<r><p>\n  <![CDATA[<a> & b]]>\n</p><p>&lt;&#233;<!-- c -->x</p><p>\n  word\n</p><p>a <i>b</i> c</p></r>`;
  const { rows } = await read('a.xml', xml, { columns: ['p'] });
  expect(rows.flat()).toEqual(['<a> & b', '<éx', 'word', 'a b c']);
});

test.each([1, 3000])(
  'an element that repeats after %i rows is a list in all of them',
  async (count) => {
    const xml = `<r>${'<o><n>1</n><t k="x">a</t></o>'.repeat(count)}<o><t>b</t><n>2</n><t>c</t></o></r>`;
    const { names, rows } = await read('a.xml', xml, {}, '.distinct()');
    expect(names).toEqual(['n', 't']);
    expect(rows).toEqual([
      [1, '[{"k":"x","#text":"a"}]'],
      [2, '["b","c"]'],
    ]);
  },
);

const nested = '<os><o id="1"><i>a</i><i>b</i><z>x</z></o><o id="2"><i>c</i><z>y</z></o></os>';

test('the outermost repeating element is the row', async () => {
  expect((await read('a.xml', nested)).rows).toEqual([
    [1, '["a","b"]', 'x'],
    [2, '["c"]', 'y'],
  ]);
});

test.each(['os.o.i', 'o.i', '/os/o/i'])(
  'the rows at %s bring their ancestors',
  async (documentPath) => {
    const { rows } = await read('a.xml', nested, { documentPath });
    expect(rows).toEqual([
      [1, 'x', 'a'],
      [1, 'x', 'b'],
      [2, 'y', 'c'],
    ]);
  },
);

test('one record has the columns of many, and none has no rows', async () => {
  const one = '<orders><day>2024-09-18</day><order><sku>K1</sku></order></orders>';
  expect(await records('a.xml', one)).toEqual([{ day: '2024-09-18', sku: 'K1' }]);
  expect(
    (await read('a.xml', '<orders n="0"/>', { documentPath: 'orders.order', columns: ['sku'] }))
      .rowCount,
  ).toBe(0);
  expect(await refusal('a.xml', one, { documentPath: 'orders.oder' })).toMatch(/"orders.order"/);
});

test.each([
  [
    'its declared encoding',
    Buffer.from('<?xml version="1.0" encoding="ISO-8859-1"?><a>é</a>', 'latin1'),
  ],
  ['UTF-16', Buffer.from('\ufeff<?xml version="1.0" encoding="UTF-16"?><a>é</a>', 'utf16le')],
  ['UTF-8 that is declared UTF-16', '<?xml version="1.0" encoding="utf-16"?><a>é</a>'],
  ['a blank line before the declaration', '\n<?xml version="1.0"?><a>é</a>'],
])('reads %s', async (_, content) => {
  expect(await records('a.xml', content)).toEqual([{ a: 'é' }]);
});

test.each([
  ['two repeating elements', '<r><a/><a/><b/><b/></r>', /^AMBIGUOUS.*"r.a", "r.b".*documentPath/],
  [
    'what repeats in the only order',
    '<orders><order><i/><i/></order></orders>',
    /^AMBIGUOUS.*"orders.order.i", "orders.order"/,
  ],
  [
    'what repeats in the only entry',
    '<r><Entries><Entry><i/><i/></Entry></Entries></r>',
    /^AMBIGUOUS.*"r.Entries.Entry"/,
  ],
  ['one unlike name', '<r><in n="1"/><in n="2"/><out n="3"/></r>', /^AMBIGUOUS.*"r.in", "r.out"/],
  [
    'the same with elements',
    '<r><out><n/></out><in><n/></in><in><n/></in></r>',
    /^AMBIGUOUS.*"r.out"/,
  ],
  [
    'one entry beside balances',
    '<r><Bal>1</Bal><Bal>2</Bal><Ntry><n/></Ntry></r>',
    /^AMBIGUOUS.*"r.Ntry"/,
  ],
  [
    'one row after its schema',
    '<r xmlns:s="s"><s:schema><s:e n="a"/><s:e n="b"/></s:schema><t><a/><b/></t></r>',
    /^AMBIGUOUS.*"r.t"/,
  ],
  ['no rows and two warnings', '<r><Orders/><Warnings><W/><W/></Warnings></r>', /^AMBIGUOUS/],
  [
    'two notes and one line',
    '<r><Note>a</Note><Note>b</Note><L><a/><b/></L></r>',
    /^AMBIGUOUS.*"r.L"/,
  ],
  ['one item with two tags', '<feed><item><tag/><tag/></item></feed>', /^AMBIGUOUS.*"feed.item"/],
  ['a cut-off document', '<r><a>1</a>\n<a>2</a>', /^BAD_FILE.*line 2.*cut off/],
  ['a wrong closing tag', '<r>\n<a>1</b></r>', /^BAD_FILE.*line 2/],
  ['an outside entity', '<!DOCTYPE r [<!ENTITY e SYSTEM "a.xml">]><r>&e;</r>', /not expanded/],
  [
    'an inside entity',
    '<!DOCTYPE r [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><r>&b;</r>',
    /not expanded/,
  ],
  ['deep nesting', '<a>'.repeat(100_000), /^INPUT_LIMIT.*200 levels/],
  ['rows inside a sentence', '<p>a <i>b</i> c <i>d</i></p>', /^AMBIGUOUS.*"p.i", "p"/],
  ['an unknown encoding', '<?xml version="1.0" encoding="ANSI"?><a/>', /^BAD_ENCODING.*"ANSI"/],
  ['undeclared Latin-1', Buffer.from('<a>é</a>', 'latin1'), /^BAD_ENCODING.*encoding/],
])('refuses %s', async (_, content, cause) => {
  expect(await refusal('a.xml', content)).toMatch(cause);
});

test('what repeats inside a wrapper is the rows', async () => {
  const content = '<rss><channel><title>T</title><item>a</item><item>b</item></channel></rss>';
  expect((await read('a.xml', content)).rows).toEqual([
    ['T', 'a'],
    ['T', 'b'],
  ]);
});

test('each of several files brings its own outer fields', async () => {
  const file = (batch: string, sku: string) => `<r batch="${batch}"><p>${sku}</p><p>x</p><by/></r>`;
  const root = folder({ 'a.xml': file("it's", 'K1'), 'b.xml': file('two', 'K2') });
  const { rows } = await resultOf('DatasetUtil.readFiles("*.xml")', { root });
  expect(rows).toEqual([
    ["it's", null, 'K1'],
    ["it's", null, 'x'],
    ['two', null, 'K2'],
    ['two', null, 'x'],
  ]);
});

test.each([
  ['<o id="1"><r><id>2</id><n/></r></o>', '<p id="3"><r><n/></r></p>', 'o.id', 'id'],
  ['<o><r id="1"><id>2</id></r></o>', '<o><r id="3"/></o>', '@id', 'id'],
  ['<o><r><a k="1"><k>2</k></a></r></o>', '<o><r><a k="3"/></r></o>', 'a.@k', 'a.k'],
  [
    '<o xmlns:m="u"><r><m:t>1</m:t><t>2</t></r></o>',
    '<o xmlns:n="u"><r><n:t>3</n:t></r></o>',
    'm:t',
    't',
  ],
])('a clash in %s names the columns of %s too', async (one, other, first, second) => {
  expect(await recordsOfAll('xml', [one, other], { documentPath: 'r' })).toMatchObject([
    { [first]: 1, [second]: 2 },
    { [first]: 3, [second]: null },
  ]);
});

test('files with two versions of a namespace have the same columns', async () => {
  const files = [1, 2].map((n) => `<o xmlns:p="v${n}"><r><p:t>${n}</p:t></r></o>`);
  expect(await recordsOfAll('xml', files, { documentPath: 'r' })).toEqual([{ t: 1 }, { t: 2 }]);
});

test('an element that repeats in one file is a list in those before and after it', async () => {
  const rows = ['<t k="x"/>', '<t><u>1</u><u>2</u></t>', '<t>a</t><t>b</t>', '<t>c</t>'];
  const files = rows.map((row, at) => `<o t="${at}"><r>${row}</r></o>`);
  expect(await recordsOfAll('xml', files, { documentPath: 'r' })).toEqual([
    { 'o.t': 0, t: '[{"k":"x"}]' },
    { 'o.t': 1, t: '[{"u":["1","2"]}]' },
    { 'o.t': 2, t: '["a","b"]' },
    { 'o.t': 3, t: '["c"]' },
  ]);
});

test('many small files keep their order, text and names', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `${index + 10}.xml`);
  const file = (name: string) => `<r of="${name}"><p>é$&amp;\n東</p><p/></r>`;
  const root = folder(Object.fromEntries(names.map((name) => [name, file(name)])));
  const script = 'DatasetUtil.readFiles("*.xml", { fileNameColumn: "file" })';
  expect((await resultOf(script, { root })).rows).toEqual(
    names.flatMap((name) => [
      [name, 'é$&\n東', name],
      [name, null, name],
    ]),
  );
});

test('a bad value names the line of its row', async () => {
  const xml = '<r>\n<p><n>1</n></p>\n<p><n>x</n></p></r>';
  expect(await refusal('a.xml', xml, { schema: [['n', 'INT']] })).toMatch(/line 3.*"x"/);
});
