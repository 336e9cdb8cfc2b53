import type { LogLine } from './report.ts';

export class Log {
  readonly #tell: (line: LogLine) => void;
  readonly #said = new Set<string>();

  constructor(tell: (line: LogLine) => void) {
    this.#tell = tell;
  }

  write(level: LogLine['level'], message: string): void {
    this.#tell({ level, message, at: new Date().toISOString() });
  }

  /** For what a loop would say again and again. */
  once(level: LogLine['level'], message: string): void {
    if (!this.#said.has(message)) this.write(level, message);
    this.#said.add(message);
  }

  info(message: string): void {
    this.write('info', message);
  }

  warn(message: string): void {
    this.write('warning', message);
  }
}
