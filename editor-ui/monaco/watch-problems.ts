import {
  editor,
  getJavaScriptWorker,
  javascriptDefaults,
  MarkerSeverity,
  Range,
} from './monaco.ts';
import { problemsOf, type Problem } from './problems.ts';

/** Underlines a script's problems whenever it or its scope changes. Gives the way to stop. */
export function watchProblems(
  model: editor.ITextModel,
  report: (problems: Problem[]) => void,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let changes = 0;

  async function check(): Promise<void> {
    const changesBefore = changes;
    // The service is set up a moment after the first JavaScript model is made.
    const connect = await getJavaScriptWorker().catch(schedule);
    if (!connect) return;
    const worker = await connect(model.uri);
    const file = model.uri.toString();
    const [syntax, meaning] = await Promise.all([
      worker.getSyntacticDiagnostics(file),
      worker.getSemanticDiagnostics(file),
    ]);
    if (changes !== changesBefore) return;

    const problems = problemsOf([...syntax, ...meaning], model.getValue());
    const markers = problems.map(({ start, end, message }) => ({
      ...Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)).toJSON(),
      message,
      severity: MarkerSeverity.Error,
    }));
    editor.setModelMarkers(model, 'problems', markers);
    report(problems);
  }

  function schedule(): void {
    changes++;
    clearTimeout(timer);
    // A check that was under way when the editor closed has no script left to look at.
    const unlessClosed = (error: unknown): void => {
      if (!model.isDisposed()) throw error;
    };
    if (!model.isDisposed()) timer = setTimeout(() => check().catch(unlessClosed), 250);
  }

  const listeners = [
    model.onDidChangeContent(schedule),
    javascriptDefaults.onDidExtraLibsChange(schedule),
  ];
  schedule();
  return () => {
    changes++;
    clearTimeout(timer);
    for (const listener of listeners) listener.dispose();
  };
}
