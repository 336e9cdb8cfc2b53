import { styleText } from 'node:util';
import type { LogLine, Progress, RunEvent } from '../../../runtime/index.ts';

type Style = Parameters<typeof styleText>[0];

export function styled(
  style: Style,
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return styleText(style, text, { stream });
}

/** Text from a file or a script, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

const levelStyles = { info: 'reset', warning: 'yellow', error: 'red' } as const satisfies Record<
  LogLine['level'],
  Style
>;

const REDRAW_MS = 200;
const LINE_EVERY_MS = 10_000;

/** The log and the progress on standard error: one live line on a terminal, else one now and then. */
export class LiveOutput {
  readonly #started = Date.now();
  readonly #timer = setInterval(
    () => this.#draw(),
    process.stderr.isTTY ? REDRAW_MS : LINE_EVERY_MS,
  );
  #progress: Progress = { task: 'Running' };

  show(event: RunEvent): void {
    if (event.type === 'progress') this.#progress = event.progress;
    if (event.type !== 'log') return;
    const { level, message } = event.line;
    const text = printable(level === 'info' ? message : `${level}: ${message}`);
    this.#clear();
    console.error('%s', styled(levelStyles[level], text, process.stderr));
  }

  end(): void {
    clearInterval(this.#timer);
    this.#clear();
  }

  #draw(): void {
    const { task, done, total } = this.#progress;
    const share = done !== undefined && total ? ` ${Math.floor((100 * done) / total)}%` : '';
    const text = `[${Math.round((Date.now() - this.#started) / 1000)} s] ${printable(task)}${share}`;
    if (!process.stderr.isTTY) return void console.error('%s', text);
    this.#clear();
    process.stderr.write(styled('dim', text.slice(0, process.stderr.columns - 1), process.stderr));
  }

  #clear(): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}
