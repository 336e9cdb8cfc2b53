import { ScriptError } from '../errors.ts';
import { limitError } from '../run/limits.ts';
import type { RunEvent } from '../run/report.ts';
import type { Limits, RunMemory } from '../run/request.ts';
import type { Parent } from '../run/run.ts';
import type { FromRunner, Question } from './messages.ts';

const BATCH_MS = 20;

/** What a log line costs besides its text, so that empty lines count too. */
const LINE_BYTES = 64;

/** The parent holds the whole report in memory. This is room for some 200,000 moved files. */
const RECORDS_MB = 128;

/** The runner's end of the channel to its parent, for one run. */
export class ParentLine implements Parent {
  readonly memory: RunMemory = {
    handledFiles: (...args) => this.#ask('handledFiles', args),
    hostKey: (...args) => this.#ask('hostKey', args),
    datasetFile: (...args) => this.#ask('datasetFile', args),
  };
  readonly #limits: Limits;
  readonly #stop: AbortController;
  readonly #waiting = new Map<number, (value: never) => void>();
  #events: RunEvent[] = [];
  #questions = 0;
  #logBytes = 0;
  readonly #recordSizes = { effect: [] as number[], file: [] as number[] };
  #recordBytes = 0;

  constructor(limits: Limits, stop: AbortController) {
    this.#limits = limits;
    this.#stop = stop;
  }

  tell(event: RunEvent): void {
    if (event.type === 'log') {
      this.#logBytes += event.line.message.length + LINE_BYTES;
      if (this.#logBytes > this.#limits.logKb * 1024) {
        return this.#stop.abort(limitError('logKb', this.#limits));
      }
    }
    if (event.type === 'effect' || event.type === 'file') this.#countRecord(event);
    if (event.type === 'progress' && this.#events.at(-1)?.type === 'progress') this.#events.pop();
    else if (this.#events.length === 0) setTimeout(() => this.#sendEvents(), BATCH_MS);
    this.#events.push(event);
  }

  flush(): Promise<void> {
    return this.#ask('flush', []);
  }

  addSecret(text: string): void {
    process.send!({ type: 'secret', text } satisfies FromRunner);
  }

  /** Sends a message, after the events that came before it. */
  send(message: FromRunner): void {
    this.#sendEvents();
    process.send!(message);
  }

  answer(id: number, value: unknown): void {
    this.#waiting.get(id)?.(value as never);
    this.#waiting.delete(id);
  }

  #countRecord(event: Extract<RunEvent, { index: number }>): void {
    const sizes = this.#recordSizes[event.type];
    const size = JSON.stringify(event).length;
    this.#recordBytes += size - (sizes[event.index] ?? 0);
    sizes[event.index] = size;
    if (this.#recordBytes <= RECORDS_MB * 1024 * 1024) return;
    const message = `The record of effects and files grew past ${RECORDS_MB} MB. Do less in one run.`;
    this.#stop.abort(new ScriptError('LOG_LIMIT', message));
  }

  #sendEvents(): void {
    if (this.#events.length === 0) return;
    process.send!({ type: 'events', events: this.#events } satisfies FromRunner);
    this.#events = [];
  }

  async #ask<T>(question: Question, args: unknown[]): Promise<T> {
    const id = ++this.#questions;
    const value = await new Promise<T>((resolve) => {
      this.#waiting.set(id, resolve);
      this.send({ type: 'question', id, question, args });
    });
    // A parent that couldn't answer has stopped the run first.
    this.#stop.signal.throwIfAborted();
    return value;
  }
}
