// Where the rows are, if no `documentPath` says.
import { ScriptError } from '../../errors.ts';
import type { Fields } from './fields.ts';
import { JSON_ROOT, type Place } from './outline.ts';
import { listPaths } from './path.ts';

/** Names of lists that come with the rows, and of those that nearly always are them. */
const ASIDE = /^_?(?:(?:error|warning)(?:s|_?messages)?|links)$/i;
const MAIN = /^(?:content|data|entries|items|records|results?|rows|values?)$/i;
/** An error's name, and those of the fields that come with one. */
const ERROR = /^(?:error(?:_?response)?|fault)$/i;
const OF_ERROR =
  /^(?:(?:error|status)?_?(?:code|description|message)|details?|ok|path|request_?id|status|success|timestamp)$/i;
/** Names of elements that are records even where there is only one. */
const RECORD = /^(?:e?ntry|item|line|record|row|transaction|url)$/i;

/** Fewer objects with a field in common may be a record's parts, such as its addresses. */
const MIN_KEYED = 5;

/** Refuses a document in which what repeats may not be the rows. */
export function assertOneRepeats(root: Place, label: string): void {
  const repeating = root.outermost((place) => place.repeats);
  if (repeating.length > 1) throw ambiguous(label, repeating);
  const [filled] = repeating;
  if (!filled) return;
  // What repeats inside a sentence is more likely markup than records.
  const rivals = filled.ancestors.filter((place) => place.hasText || isOnlyItem(place, filled));
  if (rivals.length) throw ambiguous(label, [filled, ...rivals]);
  // On a day with no rows, another list must not take their place.
  const lists = root.outermost((place) => place.repeats || place.emptyList);
  const mayBeRows = (list: Place): boolean =>
    list !== filled && !ASIDE.test(list.name) && (MAIN.test(list.name) || !MAIN.test(filled.name));
  if (lists.some(mayBeRows)) throw ambiguous(label, lists);
  const others = besideAside(filled);
  if (others.length) throw ambiguous(label, [filled, ...others]);
}

/** If what repeats is an answer's errors or links, the places that may hold the answer itself. */
function besideAside(filled: Place): Place[] {
  const aside = [...filled.ancestors, filled].find(({ name }) => ASIDE.test(name));
  const others = [...(aside?.parent?.children.values() ?? [])].filter(
    ({ name }) => !ASIDE.test(name),
  );
  if (!others.length) return [];
  return [...others.filter(({ children }) => children.size), aside!.parent!];
}

/** Refuses rows beside which stands what may be a single record. */
export function assertNoRival(rows: { place: Place; fields: Fields }, label: string): void {
  const { place } = rows;
  if (!place.repeats) return;
  const names = new Set(rows.fields.root.children.values().map((field) => field.label.name));
  const rivals = place.path.startsWith(JSON_ROOT) ? owners(place, names) : loners(place, names);
  if (rivals.length) throw ambiguous(label, [place, ...rivals]);
}

/** A JSON list of bare values, such as tags, may be one field of a record. */
function owners(list: Place, fields: ReadonlySet<string>): Place[] {
  if (fields.size || MAIN.test(list.name)) return [];
  return list.ancestors.filter(({ children }) => children.size > 1);
}

/** Such as one `<debit>` among `<credit>`s with the same fields, or the data after its XML Schema. */
function loners(rows: Place, fields: ReadonlySet<string>): Place[] {
  const schema = rows.ancestors.find(({ name }) => name === 'schema');
  const isAlike = ({ children, attributes }: Place): boolean =>
    !fields.symmetricDifference(new Set([...children.keys(), ...attributes])).size;
  // What repeats with a single value, such as a note, is often a field beside the one record.
  const isRecord = ({ name, children }: Place): boolean =>
    !RECORD.test(rows.name) && (RECORD.test(name) || (fields.size < 2 && children.size > 1));
  return [...((schema ?? rows).parent?.children.values() ?? [])].filter(
    (other) =>
      other !== (schema ?? rows) &&
      other.isStructured &&
      (schema || isAlike(other) || isRecord(other)),
  );
}

/** Such as the one `<order>` in `<orders>`, which on another day is what repeats. */
function isOnlyItem({ name, parent, path }: Place, repeating: Place): boolean {
  if (!parent || path.startsWith(JSON_ROOT)) return false;
  if (RECORD.test(name) && !RECORD.test(repeating.name)) return true;
  const lists = ['s', 'es', 'list', '_list'].map((ending) => name + ending);
  lists.push(name.replace(/y$/i, 'ies'), `arrayof${name}`);
  const outer = parent.name.toLowerCase();
  return lists.some((list) => list !== name && list.toLowerCase() === outer);
}

/** The rows of a document in which nothing repeats: one record, or with `null` none at all. */
export function soleRecord(root: Place, label: string): Place | null {
  assertNoErrorAnswer(root, label);
  if (root.name !== JSON_ROOT) return soleElement(root, label);
  assertNotKeyed(root, label);
  const [list, ...others] = root.outermost((place) => place.emptyList);
  if (!list) return root;
  if (list.ancestors.every((place) => place.children.size === 1)) return null;
  if (MAIN.test(list.name) && others.every(({ name }) => ASIDE.test(name))) return null;
  throw ambiguous(label, [list, ...others, root]);
}

/** A download that failed may be saved under the file's name all the same. */
function assertNoErrorAnswer({ name, children, documentPath }: Place, label: string): void {
  const names = [...children.keys()];
  const hasOnlyError =
    names.some((each) => ERROR.test(each)) &&
    names.every((each) => ERROR.test(each) || OF_ERROR.test(each));
  if (!ERROR.test(name) && !hasOnlyError) return;
  throw new ScriptError(
    'AMBIGUOUS',
    `${label} has only the fields of a service's error or status message. Have it sent again, or give ` +
      `documentPath: "${documentPath}" to read it as one row.`,
  );
}

/** Unless it is told otherwise, pandas writes a table as objects with the rows' numbers for keys. */
function assertNotKeyed(root: Place, label: string): void {
  const members = [...root.children.values()];
  const isNumbered = ({ children }: Place): boolean =>
    children.size > 0 && children.keys().every((key) => /^\d+$/.test(key));
  if (!members.length || !members.every(({ children }) => children.size)) return;
  const areAlike =
    members.length >= MIN_KEYED &&
    members[0]!.children.keys().some((key) => members.every(({ children }) => children.has(key)));
  if (!areAlike && !isNumbered(root) && !members.every(isNumbered)) return;
  throw new ScriptError(
    'AMBIGUOUS',
    `${label} has only objects, whose keys may stand for rows. Have it written as a list (in ` +
      'pandas, orient="records"), or give documentPath: "$" to read it as one row.',
  );
}

/** Passes through wrappers, so that a day with one record has the columns of a day with two. */
function soleElement(place: Place, label: string): Place | null {
  if (!place.parent && !place.children.size && !place.hasText) {
    if (!place.attributes.length) return null;
    throw new ScriptError(
      'AMBIGUOUS',
      `${label} has only <${place.name}>, which may be one row or an empty list of rows. Name ` +
        `the rows with the option documentPath, such as "${place.name}" or "${place.name}.row".`,
    );
  }
  const [record, ...others] = [...place.children.values()].filter((child) => child.isStructured);
  if (!record || others.length) return place;
  // <orders> and <orderList> are wrappers even where they have fields of their own.
  const wraps = place.children.size === 1 || place.name.startsWith(record.name);
  return wraps ? soleElement(record, label) : place;
}

function ambiguous(label: string, places: readonly Place[]): ScriptError {
  return new ScriptError(
    'AMBIGUOUS',
    `${label} could have its rows in several places: ${listPaths(places)}. ` +
      'Name one with the option documentPath.',
  );
}
