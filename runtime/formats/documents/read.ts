import { ScriptError } from '../../errors.ts';
import type { FormatInput, RawTable } from '../../reading/format.ts';
import { assertNoRival, assertOneRepeats, soleRecord } from './guess.ts';
import type { Place } from './outline.ts';
import { assertNoRowsAt, fullPath, listPaths } from './path.ts';
import { StartAgain, Survey } from './survey.ts';
import { Walker } from './walker.ts';

/** Parses the whole document into a walker. */
export type Parse = (walker: Walker) => Promise<void>;

/**
 * Makes a table of a JSON or XML document. Where the rows are, and which of their fields are
 * lists, is guessed from the beginning and checked against the rest: a wrong guess costs another
 * pass, never a wrong table.
 */
export async function readDocument(
  input: FormatInput,
  parse: Parse,
  survey = new Survey(),
): Promise<RawTable> {
  const { content, options } = input;
  for (;;) {
    const walker = new Walker(input, survey);
    try {
      await parse(walker);
    } catch (error) {
      if (error instanceof StartAgain) continue;
      throw error;
    }

    const { root } = survey.outline;
    if (!root) throw new ScriptError('EMPTY_FILE', `${content.label} is empty.`);
    if (options.documentPath === undefined) {
      assertOneRepeats(root, content.label);
      if (walker.rows) assertNoRival(walker.rows, content.label);
      if (!survey.guess) {
        survey.guess = soleRecord(root, content.label);
        if (survey.guess) continue;
      }
    }
    if (walker.rows?.fields.outdated) continue;
    if (!survey.logged) logLeftOut(input, walker);
    return tableOf(input, walker, root);
  }
}

async function tableOf(input: FormatInput, walker: Walker, root: Place): Promise<RawTable> {
  const { run, content, options } = input;
  if (!walker.rows || !walker.rowCount) {
    if (!walker.rows && options.documentPath !== undefined) {
      assertNoRowsAt(options.documentPath, root, content.label);
    }
    run.log.info(`${content.label} has no rows.`);
    return { columns: [], from: await input.newRowFile().finish([]) };
  }

  const { place } = walker.rows;
  const table = await walker.ancestors.join(walker.rows);
  if (!place.parent) return table;
  const { documentPath } = place;
  // No path spells a key such as `items[]`.
  const isNews = !options.documentPath && fullPath(documentPath, root.name) === place.path;
  return { ...table, part: documentPath, detected: isNews ? { documentPath } : {} };
}

function logLeftOut({ run, content }: FormatInput, { rows, rowCount, childless }: Walker): void {
  if (!rows || !rowCount) return;
  const leftOut = structureBeside(rows.place);
  if (leftOut.length) {
    run.log.info(`${content.label}: left out ${listPaths(leftOut)}, which is not in the rows.`);
  }
  if (childless) {
    run.log.info(
      `${content.label}: ${childless} of the elements around "${rows.place.documentPath}" ` +
        'hold none of it, and so give no row.',
    );
  }
}

/** The lists and nested elements that are neither rows nor around them. */
function structureBeside(rows: Place): Place[] {
  const { ancestors } = rows;
  return ancestors
    .flatMap((ancestor) => [...ancestor.children.values()])
    .filter((place) => place !== rows && !ancestors.includes(place))
    .filter((place) => place.repeats || place.children.size);
}
