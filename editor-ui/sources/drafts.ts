import type { Variable } from '../../server/api-types.ts';
import { declaredValues, type Values } from '../values/values-form.tsx';
import { likelyType } from '../variables/likely-type.ts';
import type { Content } from './content.ts';

/** Unsaved changes. */
export interface Draft {
  /** The version that they began from; 0 for a new source. */
  baseVersion: number;
  content: Content;
  /** For a new source, the name to offer when it is saved. */
  name?: string;
}

/** What a preview is tried with. */
export interface Trial {
  values: Values;
  runDate: string;
  timezone: string;
}

/** Stands for the name of the source that has not been saved yet. */
export const newSource = '';

/** Trial values with their secrets, which a reload forgets. */
const trialValues = new Map<string, Values>();

/** A value that was typed as a secret stays one, even if its variable is given another type. */
const secretNames = new Set<string>();

function read<Item>(key: string): Item | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

/** False where the browser's storage is full or turned off. */
function write(key: string, item: object | null): boolean {
  try {
    if (item) localStorage.setItem(key, JSON.stringify(item));
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export interface Shelf {
  readDraft(): Draft | null;
  keepDraft(draft: Draft | null): boolean;
  readTrial(): Partial<Trial>;
  keepTrial(trial: Partial<Trial>, variables: Variable[]): void;
  clear(): void;
}

/** What this browser keeps for one user and one source. No secret's value is written to it. */
export function shelfOf(user: string, source: string): Shelf {
  const draftKey = `millrace:draft:${user}:${source}`;
  const trialKey = `millrace:trial:${user}:${source}`;
  return {
    readDraft: () => read(draftKey),
    keepDraft: (draft) => write(draftKey, draft),
    readTrial() {
      const trial = read<Partial<Trial>>(trialKey);
      return { ...trial, values: trialValues.get(trialKey) ?? trial?.values };
    },
    keepTrial({ values, ...rest }, variables) {
      if (values) trialValues.set(trialKey, declaredValues(variables, values));
      for (const { name, type } of variables) {
        if (type === 'secret' || likelyType(name) === 'secret') secretNames.add(name);
      }
      const open = variables.filter(({ name }) => !secretNames.has(name));
      write(trialKey, { ...rest, values: values && declaredValues(open, values) });
    },
    clear() {
      trialValues.delete(trialKey);
      write(draftKey, null);
      write(trialKey, null);
    },
  };
}
