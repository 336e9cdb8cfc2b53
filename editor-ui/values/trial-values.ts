import type { Values } from './values-form.tsx';

/**
 * The values last tried in the editor, by source, with which a new data set's form starts. They
 * include secrets, so they are kept in memory alone and a reload forgets them.
 */
export const trialValues = new Map<string, Values>();
