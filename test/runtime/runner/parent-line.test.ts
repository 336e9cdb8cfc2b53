import { expect, onTestFinished, test, vi } from 'vitest';
import { defaultLimits } from '../../../runtime/index.ts';
import { ParentLine } from '../../../runtime/runner/parent-line.ts';

test("a run is stopped once its report's records pass 128 MB, counting each only as it last was", () => {
  const stop = new AbortController();
  const line = new ParentLine(defaultLimits, stop);
  const file = { path: 'x'.repeat(1024 * 1024), status: 'read' } as const;
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());

  for (let turn = 0; turn < 200; turn++) line.tell({ type: 'file', index: turn % 127, file });
  expect(stop.signal.aborted).toBe(false);
  line.tell({ type: 'file', index: 127, file });
  expect(stop.signal.reason).toMatchObject({ code: 'LOG_LIMIT' });
});
