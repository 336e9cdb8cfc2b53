import type { Fields } from './fields.ts';
import { Outline, type Place } from './outline.ts';

/** What one pass over a document leaves for the next. */
export class Survey {
  readonly outline = new Outline();
  /** Where the rows are thought to be, if no `documentPath` says. */
  guess: Place | null = null;
  /** The fields of the rows, by their path. */
  readonly fields = new Map<string, Fields>();
  passes = 0;
  /** Numbers the elements, over all passes. */
  ids = 0;
}

/** Ends a pass that has learnt that it is reading the wrong thing. */
export class StartAgain extends Error {}
