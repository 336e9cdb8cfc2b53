import { writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { describe, expect } from 'vitest';
import { ScriptError } from '../../runtime/errors.ts';
import { readDocument } from '../../runtime/formats/documents/read.ts';
import { readExcel } from '../../runtime/formats/excel/excel.ts';
import { JsonCursor } from '../../runtime/formats/json/cursor.ts';
import { readJsonLines } from '../../runtime/formats/json/json-lines.ts';
import { readJson } from '../../runtime/formats/json/json.ts';
import { JsonParser } from '../../runtime/formats/json/parser.ts';
import { fixedParts, SHEET_PATH } from '../../runtime/formats/writing/excel-parts.ts';
import { readXml } from '../../runtime/formats/xml/xml.ts';
import { engineOf } from '../../runtime/tables/engine.ts';
import { Run } from '../../runtime/run/run.ts';
import { ScratchRows } from '../../runtime/reading/row-file.ts';
import { defaultLimits } from '../../runtime/run/request.ts';
import { zip } from '../support/archives.ts';
import { folder } from '../support/folders.ts';
import { edited, fuzz } from './fuzz.ts';

const scratch = folder();
const request = { limits: defaultLimits, mode: 'run', timezone: 'UTC' };
const run = new Run(request, scratch, { tell() {} }, new AbortController().signal);

/** A format's rows as text, or the error that it explains. Any other error is thrown. */
async function parse(format, bytes, options = {}) {
  const localPath = path.join(scratch, 'input');
  writeFileSync(localPath, bytes);
  try {
    const { columns, from } = await format({
      run,
      options,
      content: { localPath, label: 'input' },
      gaps: new Set(),
      newRowFile: () => new ScratchRows(run, 'input'),
      badRow({ reason }) {
        throw new ScriptError('BAD_ROW', reason);
      },
    });
    const cells = columns.map((_, index) => `, t${index}`).join('');
    const rows = await (await engineOf(run)).rows(`SELECT line ${cells} FROM ${from}`);
    const filled = (row) =>
      columns.map(({ name }, at) => [name, row[at + 1]]).filter(([, cell]) => cell !== null);
    const lines = rows.map(([line]) => Number(line));
    return { rows: rows.map((row) => Object.fromEntries(filled(row))), lines };
  } catch (error) {
    if (error instanceof ScriptError) return { error };
    throw error;
  }
}

const name = fc.constantFrom('a', 'b', 'c');
const scalar = fc.oneof(
  fc.constantFrom(null, true, false, '\\', '"\n', 1e21),
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).filter(Boolean),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const { value, object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie('object'), fc.array(tie('value'), { maxLength: 3 })),
  object: fc.dictionary(name, tie('value'), { maxKeys: 3 }),
}));
const { element } = fc.letrec((tie) => ({
  element: fc
    .tuple(
      name,
      fc.constantFrom('', ' a="1"', ' p:b="" xmlns:p="u"'),
      fc.array(
        fc.oneof({ maxDepth: 3 }, fc.constantFrom('x', '\n', '<![CDATA[]]>'), tie('element')),
        { maxLength: 4 },
      ),
    )
    .map(([tag, attributes, inside]) => `<${tag}${attributes}>${inside.join('')}</${tag}>`),
}));
const documentPath = fc.option(
  fc.string({
    unit: fc.constantFrom('a', 'b', 'a.', 'b.', 'c.', '/', '$', '[*]', ':'),
    minLength: 1,
    maxLength: 3,
  }),
  { nil: undefined, freq: 3 },
);

/** What means something to a parser. */
const MARKS = '{}[]<>/",:\\&-.e0 \n';

function flat(item, prefix = '') {
  return Object.entries(item).flatMap(([key, inner]) => {
    if (inner === null) return [];
    if (Array.isArray(inner)) return [[prefix + key, JSON.stringify(inner)]];
    return typeof inner === 'object'
      ? flat(inner, `${prefix}${key}.`)
      : [[prefix + key, String(inner)]];
  });
}

// A record's keys are parsed when it first comes, and only compared when it comes again.
const repeated = (items) => items.flatMap((item) => [item, item]);

fuzz('records read as JSON.parse reads them, with new or known keys', 60, async (settings) => {
  const property = fc.asyncProperty(
    fc.array(object, { maxLength: 5 }),
    fc.nat(2),
    async (items, indent) => {
      const records = repeated([{ a: 1 }, ...items]);
      const rows = records.map((record) => Object.fromEntries(flat(record)));
      const texts = records.map((each) => JSON.stringify(each, null, indent));
      const lines = texts.map(
        (_, at) => texts.slice(0, at).join('\n').split('\n').length + Math.sign(at),
      );
      expect(await parse(readJson, `[${texts.join(',\n')}]`)).toEqual({ rows, lines });
      expect(
        await parse(readJsonLines, records.map((each) => JSON.stringify(each)).join('\n')),
      ).toEqual({ rows, lines: rows.map((_, at) => at + 1) });
    },
  );
  await fc.assert(property, settings);
});

fuzz('a scalar is read if JSON.parse reads it, and keeps its spelling', 300, async (settings) => {
  const pieces = fc.constantFrom(...'-+.01eE"\\ u\t', 'true', 'nul', 'null', '00e9', 'é', '\ufeff');
  const property = fc.asyncProperty(
    fc.array(pieces, { minLength: 1, maxLength: 5 }),
    fc.boolean(),
    async (parts, quoted) => {
      const text = quoted ? `"${parts.join('')}"` : parts.join('');
      const { rows } = await parse(readJsonLines, `{"a":${text}}\n`.repeat(2));
      const parsed = await Promise.try(JSON.parse, text).catch(() => undefined);
      const row = parsed === null ? {} : { a: typeof parsed === 'string' ? parsed : text.trim() };
      expect(rows).toEqual(parsed === undefined ? undefined : [row, row]);
    },
  );
  await fc.assert(property, settings);
});

/** Whether JSON.parse takes the text, whole or as documents that were joined. */
function isJson(text: string) {
  const ends = [...text.matchAll(/[\]}]/g)].map(({ index }) => index + 1);
  return ends.some((end) => {
    try {
      JSON.parse(text.slice(0, end));
    } catch {
      return false;
    }
    return end === text.length || isJson(text.slice(end));
  });
}

fuzz('a damaged record is refused if JSON.parse refuses it', 60, async (settings) => {
  const pairs = object
    .map((record) => fc.constant(JSON.stringify(record)))
    .chain((sound) => fc.tuple(sound, edited(sound, MARKS, 2)));
  const property = fc.asyncProperty(pairs, async ([sound, damaged]) => {
    const text = `[${[...repeated([sound]), damaged].join()}]`;
    const { error } = await parse(readJson, text);
    if (!error) expect(text).toSatisfy(isJson);
  });
  await fc.assert(property, settings);
});

fuzz('JSON reads the same wherever its text is split', 60, async (settings) => {
  const inPieces = (text: string, size: number) => (input) =>
    readDocument(input, (walker) => {
      const bytes = Buffer.from(text);
      async function* pieces() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const cursor = new JsonCursor(false);
      const parser = new JsonParser(cursor, walker);
      return cursor.read(pieces(), 'input', () => parser.step());
    });
  const property = fc.asyncProperty(
    value,
    documentPath,
    fc.nat(15),
    async (document, given, size) => {
      const text = JSON.stringify(document, null, 1);
      const options = { documentPath: given };
      expect(await parse(inPieces(text, size + 1), text, options)).toEqual(
        await parse(readJson, text, options),
      );
    },
  );
  await fc.assert(property, settings);
});

const sheet = `<worksheet><sheetData>
  <row r="1"><c r="A1" t="str"><v>a</v></c><c r="B1" t="inlineStr"><is><t>b</t></is></c></row>
  <row r="2"><c r="A2" s="1"><v>45553.50000</v></c><c r="B2" t="d"><v>2024-09-18T04:09:08.5</v></c></row>
  <row r="30"><c r="A30" s="2"><f>A2</f><v>1000000</v></c><c r="B30" t="b"><v>1</v></c></row>
</sheetData></worksheet>`;

describe.each([
  ['JSON', readJson, value.map((each) => JSON.stringify(each)), String],
  [
    'JSON Lines',
    readJsonLines,
    fc.array(value).map((all) => all.map((each) => JSON.stringify(each)).join('\n')),
    String,
  ],
  ['XML', readXml, element, String],
  [
    'Excel',
    readExcel,
    fc.constant(sheet),
    (text) => zip({ ...fixedParts('S'), [SHEET_PATH]: text }),
  ],
])('%s', (_, format, texts, pack) => {
  fuzz('it gives rows or a clear error, whatever the text and the path', 60, async (settings) => {
    const property = fc.asyncProperty(
      fc.oneof(texts, edited(texts, MARKS, 3)),
      documentPath,
      async (text, given) => {
        const { rows, error } = await parse(format, await pack(text), {
          documentPath: given,
        });
        expect(rows ? 'data' : error.kind).toBe('data');
      },
    );
    await fc.assert(property, settings);
  });
});
