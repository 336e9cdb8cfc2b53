import type { Engine } from '../tables/engine.ts';
import type { Part } from '../tables/table.ts';
import { matches, passes, type Form } from './form.ts';

const SAMPLE_ROWS = 64;

/** Texts side by side, as a subquery with the columns `x0`, `x1`, …. */
export function textsOf(
  parts: readonly Part[],
  columns: readonly (readonly (string | null)[])[],
): string {
  const selects = parts.map(({ from }, part) => {
    const texts = columns.map((column, index) => `${column[part] ?? 'NULL::VARCHAR'} AS x${index}`);
    return `SELECT ${texts.join(', ')} FROM ${from}`;
  });
  return `(${selects.join(' UNION ALL ')})`;
}

/** The first values of each column of `textsOf`, without the blank ones. */
export async function sample(engine: Engine, texts: string, count: number): Promise<string[][]> {
  const rows = await engine.rows<(string | null)[]>(`FROM ${texts} LIMIT ${SAMPLE_ROWS}`);
  return Array.from({ length: count }, (_, index) =>
    rows.map((row) => row[index] ?? '').filter((text) => /[^ ]/.test(text)),
  );
}

/** The search for one column's form. */
export interface Search {
  /** The column's name in `textsOf`. */
  text: string;
  /** Some of its values, to which the search adds. It stays empty if the column is blank. */
  seen: string[];
  /** What `widestOf` gives for its texts. */
  widest: (string | undefined)[];
  forms(example: string): Form[];
}

/** For each part that has texts of a column, the number that is known to bound them, if any is. */
export function widestOf(
  parts: readonly Part[],
  index: number,
  texts: readonly (string | null)[],
): Search['widest'] {
  return parts.flatMap(({ cells }, part) => {
    const { text } = cells[index]!;
    return texts[part] === null ? [] : [text?.sql === texts[part] ? text?.widest : undefined];
  });
}

/**
 * Finds for each column the first form that all of its values fit, or null. The values seen rule
 * most forms out, and one pass over the rows tries the first that is left for every column. A value
 * that refutes it rules out more, and only such columns go again.
 */
export async function findForms(
  engine: Engine,
  texts: string,
  searches: readonly Search[],
): Promise<(Form | null)[]> {
  // Those after the first possible one are left untried, as a pattern's first use is slow.
  const possible = ({ seen }: Search, forms: Form[]): Form[] => {
    const first = forms.findIndex(({ pattern }) => seen.every((text) => pattern.test(text)));
    return first < 0 ? [] : forms.slice(first);
  };
  const begin = (search: Search): Form[] | null =>
    search.seen.length ? possible(search, search.forms(search.seen[0]!)) : null;

  const states = searches.map((search) => ({ search, left: begin(search) }));
  const isOpen = ({ search, left }: (typeof states)[number]): boolean =>
    !left ||
    (left.length > 0 && !search.widest.every((each) => each && left[0]!.takesUpTo?.(each)));
  let open = states.filter(isOpen);
  while (open.length) {
    const tests = open.map(({ search: { text }, left }) => {
      const passed = passes(text, left ? left[0]!.fits(text) : 'false');
      return `any_value(CASE WHEN ${passed} THEN NULL ELSE ${text} END)`;
    });
    const [misfits] = await engine.rows<(string | null)[]>(`SELECT ${tests.join()} FROM ${texts}`);
    open = open.filter((state, index) => {
      const misfit = misfits![index];
      if (typeof misfit !== 'string') return false;
      state.search.seen.push(misfit);
      state.left = state.left ? possible(state.search, state.left.slice(1)) : begin(state.search);
      return isOpen(state);
    });
  }
  return states.map(({ left }) => left?.[0] ?? null);
}

/** For a column that no form fits whole: the form that fits most of it. */
export async function closestForm(engine: Engine, texts: string, search: Search): Promise<Form> {
  const { text, seen } = search;
  const forms = search.forms(seen[0]!).filter(({ shortcut }) => !shortcut);
  const counts = forms.map(
    (form) =>
      `count(CASE WHEN ${matches(text, form.pattern)} THEN CASE WHEN ${form.fits(text)} THEN 1 END END)`,
  );
  const [row] = await engine.rows<bigint[]>(`SELECT ${counts.join()} FROM ${texts}`);
  const fitting = row!.map(Number);
  return forms[fitting.indexOf(Math.max(...fitting))]!;
}

/** How a column's values stand to its form. */
export interface Finding {
  form: Form;
  seen: readonly string[];
  allFit: boolean;
  /** A value that could mean two things, unless the others settle it. */
  doubtful: string | null;
  /** Whether the values can only be in the form's spelling, or mean the same in its rival. */
  spelling: 'ours' | 'either' | 'unknown';
}

/**
 * Looks into a form's doubt. To settle it, some of the column's values must be spelled only the one
 * way, and none only the other.
 */
export async function weighDoubt(
  engine: Engine,
  texts: string,
  { text, seen }: Search,
  form: Form,
  allFit: boolean,
): Promise<Finding> {
  const { doubt } = form;
  const finding: Finding = { form, seen, allFit, doubtful: null, spelling: 'unknown' };
  if (!doubt) return finding;
  const { theirs, lasting } = doubt;
  if (allFit && !lasting && !seen.every((value) => theirs.pattern.test(value))) {
    return { ...finding, spelling: 'ours' };
  }
  const [row] = await engine.rows<[string | null, boolean, boolean]>(`
    SELECT any_value(text) FILTER (ours <> theirs),
      bool_or(ours IS NOT NULL AND theirs IS NULL),
      bool_or(ours IS NULL AND theirs IS NOT NULL)
    FROM (
      SELECT ${text} AS text, ${doubt.ours.meaning(text)} AS ours,
        ${doubt.theirs.meaning(text)} AS theirs
      FROM ${texts})`);
  const [doubtful, onlyOurs, onlyTheirs] = row!;
  if (onlyTheirs || lasting) return { ...finding, doubtful };
  if (onlyOurs) return { ...finding, spelling: 'ours' };
  return doubtful === null ? { ...finding, spelling: 'either' } : { ...finding, doubtful };
}
