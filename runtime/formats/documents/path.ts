import { ScriptError } from '../../errors.ts';
import { JSON_ROOT, type Place } from './outline.ts';

const PATHS_SHOWN = 10;

/** A `documentPath` in the form of `Place.path`. It may leave the root out. */
export function fullPath(given: string, rootName: string): string {
  const path = rootName === JSON_ROOT ? fromJsonPath(given) : fromXmlPath(given);
  if (!path) return rootName;
  return path === rootName || path.startsWith(`${rootName}.`) ? path : `${rootName}.${path}`;
}

/** Lists are passed through by themselves, so JSONPath's `[*]` adds nothing. */
function fromJsonPath(given: string): string {
  return given.replace(/\[\*?\]/g, '');
}

/** Takes XPath's slashes too. Elements match by their local names. */
function fromXmlPath(given: string): string {
  const steps = given.split(/[./]/).filter(Boolean);
  return steps.map((step) => step.slice(step.indexOf(':') + 1)).join('.');
}

export function repeatingPlaces(root: Place): Place[] {
  return root.outermost((place) => place.repeats);
}

export function listPaths(places: readonly Place[]): string {
  const paths = places.slice(0, PATHS_SHOWN).map((place) => `"${place.documentPath}"`);
  return paths.join(', ') + (places.length > PATHS_SHOWN ? ', …' : '');
}

export function ambiguous(label: string, places: readonly Place[]): ScriptError {
  return new ScriptError(
    'AMBIGUOUS',
    `${label} could have its rows in several places: ${listPaths(places)}. ` +
      'Name one with the option documentPath.',
  );
}

/** The rows of a document in which nothing repeats: one record, or with `null` none at all. */
export function soleRecord(root: Place, label: string): Place | null {
  if (root.name !== JSON_ROOT) return soleElement(root, label);
  const [list, ...others] = root.outermost((place) => place.emptyList);
  if (!list) return root;
  if (list.ancestors.every((place) => place.children.size === 1)) return null;
  throw ambiguous(label, [list, ...others, root]);
}

/** Passes through wrappers, so that a day with one record has the columns of a day with two. */
function soleElement(place: Place, label: string): Place | null {
  if (!place.parent && !place.children.size && !place.hasText) {
    if (!place.hasAttributes) return null;
    throw new ScriptError(
      'AMBIGUOUS',
      `${label} has only <${place.name}>, which may be one row or an empty list of rows. Name ` +
        `the rows with the option documentPath, such as "${place.name}" or "${place.name}.row".`,
    );
  }
  const [record, ...others] = [...place.children.values()].filter(isStructured);
  if (!record || others.length) return place;
  // <orders> and <orderList> are wrappers even where they have fields of their own.
  const wraps = place.children.size === 1 || place.name.startsWith(record.name);
  return wraps ? soleElement(record, label) : place;
}

function isStructured(place: Place): boolean {
  return place.children.size > 0 || (place.hasAttributes && !place.hasText);
}

/** Tells a day with no rows from a path that is wrong. */
export function assertNoRowsAt(given: string, root: Place, label: string): void {
  const path = fullPath(given, root.name);
  const onTheWay = (place: Place): boolean => `${path}.`.startsWith(`${place.path}.`);
  let nearest = root;
  for (
    let next: Place | undefined = root;
    next;
    next = [...next.children.values()].find(onTheWay)
  ) {
    nearest = next;
  }

  const inside = [...nearest.children.values()];
  const isEmpty =
    root.name === JSON_ROOT
      ? nearest.path === path || (nearest.emptyList && !inside.length)
      : !inside.length || (isLastStep(nearest, path) && !inside.some(couldBeRow));
  if (isEmpty && !nearest.hasText) return;

  const lists = root.outermost((place) => place.repeats && place !== root);
  const hint = lists.length
    ? `What repeats is: ${listPaths(lists)}.`
    : `It has: ${listPaths(inside.length ? inside : [nearest])}.`;
  throw new ScriptError('BAD_FILE', `${label} has nothing at the documentPath "${given}". ${hint}`);
}

function isLastStep(place: Place, path: string): boolean {
  return !path.slice(place.path.length + 1).includes('.');
}

function couldBeRow(place: Place): boolean {
  return place.repeats || isStructured(place);
}
