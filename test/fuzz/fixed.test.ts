import * as fc from 'fast-check';
import { expect } from 'vitest';
import { read } from '../support/in-process.ts';
import { edited, fuzz, outcomeOf, textOf } from './fuzz.ts';

const word = textOf('abé😀7.', 5);
const phrase = fc.oneof(
  word,
  word,
  fc.tuple(word, word).map((words) => words.join(' ').trim()),
);

/** Columns with their names, cells and alignment, and the lines that a report makes of them. */
const reportOf = (cell: fc.Arbitrary<string>) =>
  fc
    .integer({ min: 1, max: 5 })
    .chain((rows) =>
      fc.array(
        fc.record({
          cells: fc.array(cell, { minLength: rows, maxLength: rows }),
          right: fc.boolean(),
          gap: fc.integer({ min: 2, max: 3 }),
        }),
        { minLength: 2, maxLength: 4 },
      ),
    )
    .map((columns) => {
      const laid = columns.map(({ cells, right, gap }, index) => {
        const texts = [`name${index}`, ...cells];
        const width = Math.max(...texts.map((text) => [...text].length));
        const padded = texts.map((text) => {
          const padding = ' '.repeat(width - [...text].length);
          return (right ? padding + text : text + padding) + ' '.repeat(gap);
        });
        return { padded, width: width + gap };
      });
      const across = (lists) => lists[0].map((_, row) => lists.map((list) => list[row]));
      return {
        text: across(laid.map(({ padded }) => padded))
          .map((cells) => `${cells.join('').trimEnd()}\n`)
          .join(''),
        widths: laid.map(({ width }) => width),
        rows: across(columns.map(({ cells }) => cells.map((text) => text || null))).filter((row) =>
          row.some(Boolean),
        ),
      };
    });

const asText = { format: 'fixed', detectTypes: false };

fuzz('a report comes back equal by its widths', 60, (settings) =>
  fc.assert(
    fc.asyncProperty(reportOf(phrase), async ({ text, widths, rows }) => {
      expect(
        (await read(text, { ...asText, widths, skipRows: 0, skipFooterRows: 0 })).rows,
      ).toEqual(rows);
    }),
    settings,
  ),
);

fuzz('a report comes back equal by its gaps, or is refused', 100, (settings) =>
  fc.assert(
    fc.asyncProperty(reportOf(phrase), async ({ text, rows }) => {
      const table = await outcomeOf(() => read(text, asText), 'data');
      if (table) expect(table.rows).toEqual(rows);
    }),
    settings,
  ),
);

fuzz('no character of a damaged report is lost without an error', 100, (settings) => {
  const texts = reportOf(phrase).map(({ text }) => text);
  const ink = (text) => text.replace(/\s/g, '');
  return fc.assert(
    fc.asyncProperty(
      edited(texts, [' ', '   ', 'x', '\t', '\n', '\r\n', '\u00a0', '\u3000', '\u0301'], 3),
      fc.option(fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1, maxLength: 4 })),
      async (text, widths) => {
        const options = { ...asText, header: false, skipRows: 0, ...(widths && { widths }) };
        const table = await outcomeOf(() => read(text, options), 'data');
        if (table) expect(ink(table.rows.flat().join(''))).toBe(ink(text));
      },
    ),
    settings,
  );
});
