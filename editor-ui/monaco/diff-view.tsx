import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { editor, sharedOptions, useEditorTheme } from './monaco.ts';
import classes from './monaco.module.css';

interface Side {
  label: string;
  text: string;
}

function show(half: editor.ICodeEditor, { label, text }: Side): void {
  half.updateOptions({ ariaLabel: label });
  half.setValue(text);
}

/** Two texts side by side. It fills its parent, which is a flex column with a height. */
export function DiffView({ before, after }: { before: Side; after: Side }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneDiffEditor>(null);

  useLayoutEffect(() => {
    view.current = editor.createDiffEditor(host.current!, {
      ...sharedOptions,
      readOnly: true,
      wordWrap: 'on',
      lineDecorationsWidth: 18,
      // Hovering would add these texts to the globals that the script is checked against.
      hover: { enabled: 'off' },
      renderOverviewRuler: false,
      renderGutterMenu: false,
      enableSplitViewResizing: false,
      useInlineViewWhenSpaceIsLimited: false,
      ignoreTrimWhitespace: false,
    });
    const models = {
      original: editor.createModel('', 'javascript'),
      modified: editor.createModel('', 'javascript'),
    };
    // The editor would end a comparison of its own too late, and throw at finding the texts gone.
    const comparison = view.current.createViewModel(models);
    view.current.setModel(comparison);
    view.current.onDidUpdateDiff(() => view.current!.revealFirstDiff());
    return () => {
      view.current!.dispose();
      comparison.dispose();
      models.original.dispose();
      models.modified.dispose();
    };
  }, []);

  useEditorTheme();

  useLayoutEffect(() => {
    show(view.current!.getOriginalEditor(), before);
    show(view.current!.getModifiedEditor(), after);
  }, [before.label, before.text, after.label, after.text]);

  return (
    <>
      <div className={classes.sides}>
        <span>{before.label}</span>
        <span>{after.label}</span>
      </div>
      <div ref={host} className={classes.host} />
    </>
  );
}
