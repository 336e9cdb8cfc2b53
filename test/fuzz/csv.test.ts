import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ScriptError } from '../../runtime/errors.ts';
import { takeSnapshots } from '../../runtime/files/snapshot.ts';
import { readBulk, suitsBulk } from '../../runtime/formats/csv/bulk-route.ts';
import { planCsv } from '../../runtime/formats/csv/plan.ts';
import { readRecords } from '../../runtime/formats/csv/row-route.ts';
import { spanOf } from '../../runtime/formats/csv/span.ts';
import { Rejects } from '../../runtime/reading/rejects.ts';
import { Source } from '../../runtime/reading/source.ts';
import { engineOf } from '../../runtime/tables/engine.ts';
import { unpack } from '../../runtime/unpacking/unpack.ts';
import { read, run, save } from '../support/in-process.ts';
import { fuzz, textOf } from './fuzz.ts';

/** Each route's rows as `[line, …cells]`; null where it declines or refuses the file. */
async function bothRoutes(text: string, options) {
  const [snapshot] = await takeSnapshots(run, [save(text)]);
  const [content] = await unpack(run, snapshot, options);
  const source = new Source(new Rejects(run, options), snapshot, content);
  const plan = await planCsv(source);
  const engine = await engineOf(run);
  const rowsOf = (from) =>
    engine.rows(`SELECT line::INT, ${plan.names.map((_, i) => `t${i}`).join()} FROM ${from}`);

  const span = suitsBulk(plan) && (await spanOf(source, plan));
  const refused = (error) => {
    if (!(error instanceof ScriptError)) throw error;
  };
  const batch = span && (await readBulk([{ source, plan, span }]).catch(refused));
  const raw = await readRecords(source, plan).catch(refused);
  return {
    bulk: batch ? await rowsOf(batch.from) : null,
    byRecord: raw ? await rowsOf(raw.from) : null,
  };
}

const cell = textOf(
  [
    'a',
    'é',
    '😀',
    '7',
    ' ',
    ',',
    ';',
    '|',
    '\t',
    '"',
    "'",
    '\n',
    '\r\n',
    '\\',
    '#',
    '\x1b',
    '\x1f',
  ],
  4,
);

const written = fc.record({
  rows: fc.integer({ min: 2, max: 4 }).chain((width) =>
    fc.array(fc.array(cell, { minLength: width, maxLength: width }), {
      minLength: 1,
      maxLength: 6,
    }),
  ),
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  quote: fc.constantFrom('"', '"', "'"),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  quoteAll: fc.boolean(),
  bom: fc.boolean(),
  title: fc.boolean(),
  closed: fc.boolean(),
});

fuzz('a table written in any dialect comes back equal by both routes', 150, async (settings) => {
  await fc.assert(
    fc.asyncProperty(written, async ({ rows, delimiter, quote, lineEnd, ...style }) => {
      const field = (text) =>
        style.quoteAll || [delimiter, quote, '\n'].some((mark) => text.includes(mark))
          ? quote + text.replaceAll(quote, quote + quote) + quote
          : text;
      const header = rows[0].map((_, index) => `name${index}`);
      const records = [header, ...rows].map((row) => row.map(field).join(delimiter));
      if (style.title) records.unshift('A "title', '');
      const text =
        (style.bom ? '\ufeff' : '') + records.join(lineEnd) + (style.closed ? lineEnd : '');
      const expected = rows.flatMap((row, index) => {
        const line =
          records
            .slice(0, index - rows.length)
            .join('\n')
            .split('\n').length + 1;
        return /[^ \t]/.test(row.join('')) ? [[line, ...row.map((each) => each || null)]] : [];
      });

      const options = { delimiter, quote, escape: quote, skipRows: style.title ? 1 : 0 };
      const { bulk, byRecord } = await bothRoutes(text, options);
      expect(byRecord).toEqual(expected);
      expect(bulk).toEqual(expected);
    }),
    settings,
  );
});

fuzz('whatever the bulk route takes, the record route reads the same', 300, async (settings) => {
  const field = textOf(
    ['a', 'b', '"', '"', '"x"', '""', ' ', ' ', ',', '\n', '\r', '\t', '\0', '\ufeff'],
    4,
  );
  const rows = fc.array(fc.tuple(field, field), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      rows,
      fc.constantFrom('\n', '\r\n'),
      fc.constantFrom('a,b', 'a,b,', 'a'),
      async (pairs, lineEnd, header) => {
        const lines = pairs.map((pair) => pair.join(header === 'a' ? '' : ','));
        const text = [header, ...lines].join(lineEnd);
        const routes = await bothRoutes(text, { delimiter: ',', skipRows: 0 });
        if (routes.bulk) expect(routes.bulk).toEqual(routes.byRecord);
      },
    ),
    settings,
  );
});

fuzz('blank lines among the rows keep the bulk route, and their lines', 40, async (settings) => {
  const line = fc.constantFrom('', '', '  ', ',', 'a,1', '"b,c",2', ',3');
  await fc.assert(
    fc.asyncProperty(fc.array(line), fc.constantFrom('\n', '\r\n'), async (lines, lineEnd) => {
      const text = ['x,y', 'a,0', ...lines, 'z,9'].join(lineEnd);
      const { bulk, byRecord } = await bothRoutes(text, { delimiter: ',', skipRows: 0 });
      expect(bulk).toEqual(byRecord);
      expect(bulk.at(-1)).toEqual([lines.length + 3, 'z', '9']);
    }),
    settings,
  );
});

test('a blank line inside a value is kept, beside one between rows', async () => {
  const { bulk, byRecord } = await bothRoutes('x,y\n"a\n\nb",1\n\nc,2\n', { delimiter: ',' });
  expect(bulk ?? byRecord).toEqual([
    [2, 'a\n\nb', '1'],
    [6, 'c', '2'],
  ]);
});

test.each(['"\n",\r\n\r"x",', '"\r\n",1\rx,2', '"\r",1\nx,2'])(
  'half of a CRLF does not make up for a break inside a value: %j',
  async (rows) => {
    const { bulk, byRecord } = await bothRoutes(`a,b\r\n${rows}`, { delimiter: ',' });
    expect(bulk ?? byRecord).toEqual(byRecord);
    expect(byRecord).toHaveLength(2);
  },
);

describe.each(['csv', 'fixed'])('%s', (format) => {
  fuzz('only clear errors come of any text', 200, async (settings) => {
    const words = [
      'id',
      'Name x',
      '12',
      '1,5',
      '1.234',
      '06/09/2024',
      '2024-01-31',
      'true',
      '---',
      'sep=',
      '😀',
    ];
    const marks = [
      ',',
      ',',
      ';',
      '\t',
      '|',
      '"',
      '\\',
      ' ',
      '  ',
      '   ',
      '\n',
      '\n',
      '\n',
      '\r',
      '\0',
      '#',
      ':',
    ];
    const options = fc.record(
      {
        header: fc.boolean(),
        skipRows: fc.nat(2),
        skipFooterRows: fc.nat(2),
        commentTokens: fc.constant(['#']),
        onBadRow: fc.constant('reject'),
        quote: fc.constantFrom('', "'"),
        escape: fc.constant('\\'),
        delimiter: fc.constantFrom(' ', ', ', [',', ';'], '-', ']'),
        widths: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 3 }),
      },
      { requiredKeys: [] },
    );
    await fc.assert(
      fc.asyncProperty(
        textOf([...words, ...marks], 30),
        fc.oneof(fc.constant({}), options),
        async (text, given) => {
          const outcome = await read(text, { ...given, format }).catch((error) => error);
          if (!(outcome instanceof Error)) return;
          if (!(outcome instanceof ScriptError)) throw outcome;
          expect([outcome.kind, outcome.message]).toEqual(['data', expect.stringMatching(/\.csv/)]);
        },
      ),
      settings,
    );
  });
});

test('a large file with fields of several lines keeps its rows and their lines', async () => {
  const count = 300_000;
  const rows = Array.from({ length: count }, (_, i) => `${i},"${i},a\n${i},""b"""\n`);
  const { bulk } = await bothRoutes(`id,note\n${rows.join('')}`, {});
  expect(bulk).toHaveLength(count);
  expect(bulk.find(([line, id], i) => line !== 2 + 2 * i || id !== String(i))).toBeUndefined();
}, 60_000);
