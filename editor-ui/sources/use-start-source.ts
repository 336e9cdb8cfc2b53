import { useNavigate } from 'react-router';
import { useUser } from '../login/user.ts';
import { confirm } from '../states/confirm.tsx';
import type { Values } from '../values/values-form.tsx';
import { blankContent, type Content } from './content.ts';
import { newSource, shelfOf } from './drafts.ts';

interface Beginning {
  name: string;
  content: Partial<Content>;
  values?: Values;
}

/** Opens the editor on a new source, blank or with a beginning. */
export function useStartSource(): (beginning?: Beginning) => void {
  const navigate = useNavigate();
  const shelf = shelfOf(useUser().name, newSource);

  function start(beginning?: Beginning): void {
    shelf.clear();
    if (beginning) {
      const content = { ...blankContent, ...beginning.content };
      shelf.keepDraft({ baseVersion: 0, name: beginning.name, content });
      shelf.keepTrial({ values: beginning.values }, content.variables);
    }
    void navigate('/new-source');
  }

  return (beginning) => {
    if (!shelf.readDraft()) return start(beginning);
    confirm({
      title: 'Replace your unsaved source?',
      message: 'You began a new source and have not saved it. Starting another discards it.',
      action: 'Discard it',
      onConfirm: () => start(beginning),
    });
  };
}
