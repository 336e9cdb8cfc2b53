import { editor, MarkerSeverity, Range } from './monaco.ts';
import classes from './monaco.module.css';

export interface Failure {
  message: string;
  line?: number;
  column?: number;
}

export interface ScriptEditorHandle {
  /** Puts code at the cursor, as one step to undo. */
  insert(code: string): void;
  goTo(place: Failure): void;
  /** Marks the line that a preview or a save failed at, until the script changes. */
  mark(failure: Failure | null): void;
  /** Clears the mark, and gives a `mark` that does nothing once the script has changed. */
  marker(): ScriptEditorHandle['mark'];
  run(action: string): void;
}

export function handleOf(view: editor.IStandaloneCodeEditor): ScriptEditorHandle {
  const model = view.getModel()!;
  const failedLine = view.createDecorationsCollection();

  function mark(failure: Failure | null): void {
    failedLine.clear();
    editor.setModelMarkers(model, 'failure', []);
    if (!failure?.line || failure.line > model.getLineCount()) return;
    const { line, column = 1, message } = failure;
    const range = new Range(line, column, line, model.getLineMaxColumn(line));
    failedLine.set([{ range, options: { isWholeLine: true, className: classes.failedLine } }]);
    editor.setModelMarkers(model, 'failure', [
      { ...range.toJSON(), message, severity: MarkerSeverity.Error },
    ]);
    view.revealLineInCenterIfOutsideViewport(line);
  }

  model.onDidChangeContent(() => failedLine.length > 0 && mark(null));
  return {
    mark,
    marker() {
      const version = model.getVersionId();
      mark(null);
      return (failure) => model.getVersionId() === version && mark(failure);
    },
    insert(code) {
      const range = view.getSelection()!;
      const before = model.getLineContent(range.startLineNumber).slice(0, range.startColumn - 1);
      const statement = `${code.replace(/;$/, '')};\n`;
      const isAfterStatement = /[;}]\s*$|\/\//.test(before);
      const text = isAfterStatement
        ? `\n${statement}`
        : before.trim()
          ? code.replace(/;$/, '')
          : statement;
      view.pushUndoStop();
      view.executeEdits('insert', [{ range, text, forceMoveMarkers: true }]);
      view.pushUndoStop();
      view.revealPosition(view.getPosition()!);
      view.focus();
    },
    goTo({ line = 1, column = 1 }) {
      view.setPosition({ lineNumber: line, column });
      view.revealLineInCenterIfOutsideViewport(line);
      view.focus();
    },
    run(action) {
      view.focus();
      view.trigger('menu', action, null);
    },
  };
}
