import type { LogLine } from './report.ts';

export class Log {
  readonly #tell: (line: LogLine) => void;

  constructor(tell: (line: LogLine) => void) {
    this.#tell = tell;
  }

  write(level: LogLine['level'], message: string): void {
    this.#tell({ level, message, at: new Date().toISOString() });
  }

  info(message: string): void {
    this.write('info', message);
  }

  warn(message: string): void {
    this.write('warning', message);
  }
}
