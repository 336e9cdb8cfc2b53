import { z } from 'zod';
import { ScriptError } from '../errors.ts';
import { pathArgument, patternOrFiles } from '../files/arguments.ts';
import { withoutAliases } from '../files/aliases.ts';
import { pathsOf } from '../files/list.ts';
import { flag, hostCall } from '../sandbox/host-call.ts';
import { Table } from '../tables/table.ts';
import { engineType } from '../tables/column-type.ts';
import type { ReadOptions } from './format.ts';
import { delimiter, encoding, quote, readOptions } from './options.ts';
import { readFiles } from './read.ts';

/** A positional option, for which scripts pass null or "" to leave it out. */
function omittable<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return z
    .preprocess((given) => (given === '' ? undefined : (given ?? undefined)), schema.optional())
    .optional();
}

const lineEnd = z.enum(['\n', '\r\n', '\r', '\\n', '\\r\\n', '\\r'], {
  error: 'expected a line end, such as "\\n"',
});

/** A schema says what a read of no files gives: a table with no rows. */
function noFiles(wanted: string | string[], options: ReadOptions): Table {
  const { schema, fileNameColumn, lineNumberColumn } = options;
  if (!schema) {
    const cause = typeof wanted === 'string' ? `No file matches "${wanted}"` : 'The list is empty';
    throw new ScriptError('FILE_NOT_FOUND', `${cause}. To get a table with no rows, give schema.`);
  }
  const columns = [...schema];
  if (fileNameColumn) columns.push({ name: fileNameColumn, type: 'STRING' });
  if (lineNumberColumn) columns.push({ name: lineNumberColumn, type: 'INT' });
  const cells = columns.map(({ type }, index) => `NULL::${engineType(type)} AS c${index}`);
  return Table.over(`(SELECT ${cells.join()} WHERE false)`, columns);
}

export const readingCalls = {
  'DatasetUtil.readFile': hostCall(
    z.tuple([pathArgument, readOptions.optional()]),
    (run, [path, options = {}]) => readFiles(run, [path], options),
  ),

  'DatasetUtil.readFiles': hostCall(
    z.tuple([patternOrFiles, readOptions.optional()]),
    async (run, [wanted, options = {}]) => {
      const paths = await pathsOf(run, wanted, withoutAliases);
      return paths.length ? readFiles(run, paths, options) : noFiles(wanted, options);
    },
  ),

  'DatasetUtil.createDataTableFromTextFile': hostCall(
    z.tuple([
      pathArgument,
      omittable(flag),
      quote.nullish(),
      omittable(delimiter),
      omittable(encoding),
      omittable(flag),
      omittable(lineEnd),
      omittable(z.string()),
    ]),
    (run, [path, header, quote, delimiter, encoding, detectTypes, , dateFormat]) =>
      readFiles(run, [path], {
        format: 'csv',
        header,
        quote: quote ?? undefined,
        delimiter,
        encoding,
        detectTypes,
        dateFormat,
      }),
  ),
};
