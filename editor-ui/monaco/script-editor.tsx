import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ReactNode,
  type Ref,
} from 'react';
import { flushSync } from 'react-dom';
import scriptApi from '../../runtime/api/script-api.d.ts?raw';
import { declarationsFor, type Scope } from './declarations.ts';
import { handleOf, type ScriptEditorHandle } from './editor-handle.ts';
import { editor, javascriptDefaults, sharedOptions, Uri, useEditorTheme } from './monaco.ts';
import classes from './monaco.module.css';
import type { Problem } from './problems.ts';
import { watchProblems } from './watch-problems.ts';

interface ScriptEditorProps {
  ref: Ref<ScriptEditorHandle>;
  script: string;
  scope: Scope;
  readOnly: boolean;
  onChange(script: string): void;
  onProblems(problems: Problem[]): void;
}

let modelsMade = 0;

/** Monaco waits for a first letter, which someone who has forgotten a column's name can't give. */
function offerInNewStrings(view: editor.IStandaloneCodeEditor): void {
  view.onDidChangeModelContent(({ changes: [change] }) => {
    if (change?.text !== '""' && change?.text !== "''") return;
    queueMicrotask(() => view.trigger('quote', 'editor.action.triggerSuggest', { auto: true }));
  });
}

export function ScriptEditor({
  ref,
  script,
  scope,
  readOnly,
  onChange,
  onProblems,
}: ScriptEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(null);
  const isReplacing = useRef(false);
  const changed = useEffectEvent(onChange);
  const checked = useEffectEvent(onProblems);

  useLayoutEffect(() => {
    const model = editor.createModel(script, 'javascript', Uri.file(`script-${++modelsMade}.js`));
    model.updateOptions({ tabSize: 2, insertSpaces: true });
    const made = editor.create(host.current!, {
      ...sharedOptions,
      model,
      readOnly,
      ariaLabel: 'Script',
      placeholder: 'Write or paste a script. Its last expression is the result.',
      quickSuggestions: { other: true, strings: true, comments: false },
      wordBasedSuggestions: 'off',
    });
    view.current = made;
    // At once, so that a shortcut pressed straight after a key previews or saves that key too.
    model.onDidChangeContent(
      () => isReplacing.current || flushSync(() => changed(model.getValue())),
    );
    offerInNewStrings(made);
    const stopWatching = watchProblems(model, (problems) => checked(problems));
    made.focus();
    return () => {
      stopWatching();
      made.dispose();
      model.dispose();
    };
  }, []);

  useEditorTheme();
  useImperativeHandle(ref, () => handleOf(view.current!), []);

  // A later effect could find that the user has typed on, and would undo that.
  useLayoutEffect(() => {
    const model = view.current!.getModel()!;
    if (model.getValue() === script) return;
    isReplacing.current = true;
    model.pushStackElement();
    model.pushEditOperations([], [{ range: model.getFullModelRange(), text: script }], () => null);
    model.pushStackElement();
    isReplacing.current = false;
  }, [script]);

  const { variables, columns, connections } = scope;
  useEffect(() => {
    const content = declarationsFor(scriptApi, { variables, columns, connections });
    javascriptDefaults.addExtraLib(content, 'file:///millrace.d.ts');
  }, [variables, columns, connections]);

  return <div ref={host} className={classes.host} />;
}
