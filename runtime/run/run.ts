import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { Effects } from './effects.ts';
import { FileRecords } from './file-records.ts';
import { Log } from './log.ts';
import type { Progress, RunEvent } from './report.ts';
import type { RunMemory, RunRequest } from './request.ts';

/** A run's line to the process that started it. */
export interface Parent {
  memory: RunMemory;
  tell(event: RunEvent): void;
  /** Resolves once the parent has recorded everything that it was told. */
  flush(): Promise<void>;
  /** Masks this text from now on. */
  addSecret(text: string): void;
}

/** What every host call is given: one run's request, records and scratch folder. */
export class Run {
  readonly request: RunRequest;
  readonly parent: Parent;
  /** Aborts, with a ScriptError as its reason, when the run is stopped. */
  readonly signal: AbortSignal;
  readonly log: Log;
  readonly files: FileRecords;
  readonly effects: Effects;
  readonly #scratch: string;
  readonly #cleanups: (() => unknown)[] = [];
  #scratchFiles = 0;
  #ended = false;

  constructor(request: RunRequest, scratch: string, parent: Parent, signal: AbortSignal) {
    this.request = request;
    this.parent = parent;
    this.signal = signal;
    this.#scratch = scratch;
    this.log = new Log((line) => parent.tell({ type: 'log', line }));
    this.files = new FileRecords((index, file) => parent.tell({ type: 'file', index, file }));
    this.effects = new Effects({
      preview: this.preview,
      signal,
      files: this.files,
      tell: (index, effect) => parent.tell({ type: 'effect', index, effect }),
      flush: () => parent.flush(),
    });
  }

  /** True in a preview and in a rehearsal: effects are planned and not made. */
  get preview(): boolean {
    return this.request.mode !== 'run';
  }

  /** The run's private folder, made on first use and removed by the parent. */
  get scratch(): string {
    if (this.#ended) throw new Error('The run has ended.');
    mkdirSync(this.#scratch, { recursive: true, mode: 0o700 });
    return this.#scratch;
  }

  /** A new path in scratch. Its name is ours, so DuckDB can't take it for a glob. */
  scratchFile(extension: string): string {
    return path.join(this.scratch, `${++this.#scratchFiles}.${extension}`);
  }

  progress(progress: Progress): void {
    this.parent.tell({ type: 'progress', progress });
  }

  /** Runs `cleanup` when the run ends, latest first; or at once, for work that outlived the run. */
  onEnd(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup);
    if (this.#ended) void this.end();
  }

  async end(): Promise<void> {
    for (let cleanup; (cleanup = this.#cleanups.pop());) {
      await Promise.allSettled([Promise.try(cleanup)]);
    }
    this.#ended = true;
  }
}

/** Something that each run has one of, made on first use. */
export function perRun<T>(create: (run: Run) => T): (run: Run) => T {
  const made = new WeakMap<Run, T>();
  return (run) => {
    if (!made.has(run)) made.set(run, create(run));
    return made.get(run) as T;
  };
}
