import { useEffect, useState } from 'react';
import type { Source } from '../../server/api-types.ts';
import { blankContent, contentOf, isSameContent, type Content } from '../sources/content.ts';
import type { Draft, Shelf } from '../sources/drafts.ts';

export interface Editing {
  content: Content;
  /** `null` where nothing is unsaved. */
  draft: Draft | null;
  /** False where the browser would not store the draft. */
  isKept: boolean;
  edit(change: Partial<Content>): void;
  discard(): void;
  /** After a save. What was typed while it was on its way stays as a draft of the new version. */
  rebase(saved: Source, sent: Content): void;
}

/** A source's content with the user's unsaved changes, which survive a reload. */
export function useDraft(source: Source | null, shelf: Shelf): Editing {
  const [stored, setDraft] = useState(shelf.readDraft);
  const [isKept, setIsKept] = useState(true);
  const saved = source ?? blankContent;
  const draft = stored && !isSameContent(stored.content, saved) ? stored : null;

  useEffect(() => {
    setIsKept(shelf.keepDraft(draft));
    // Changes that were undone must not come back as a draft when a newer version arrives.
    if (!draft) setDraft(null);
  }, [stored, draft, shelf]);

  return {
    content: draft?.content ?? saved,
    draft,
    isKept,
    edit: (change) =>
      setDraft((before) => ({
        baseVersion: source?.version ?? 0,
        ...before,
        content: { ...contentOf(before?.content ?? saved), ...change },
      })),
    discard: () => setDraft(null),
    rebase: ({ version }, sent) =>
      setDraft((now) =>
        now && !isSameContent(now.content, sent) ? { ...now, baseVersion: version } : null,
      ),
  };
}
