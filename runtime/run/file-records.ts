import type { FileRecord } from './report.ts';
import type { HandledFile, Handling } from './request.ts';

/** What became of each file in a run: the report's `files`, and which of them count as handled. */
export class FileRecords {
  readonly #records = new Map<string, { index: number; file: FileRecord }>();
  readonly #touched = new Map<string, Handling>();
  readonly #spoiled = new Set<string>();
  readonly #dismissed = new Set<string>();
  readonly #tell: (index: number, file: FileRecord) => void;

  constructor(tell: (index: number, file: FileRecord) => void) {
    this.#tell = tell;
  }

  get(path: string): FileRecord | undefined {
    return this.#records.get(path)?.file;
  }

  /** Merges what is now known about a file into its record, which starts as `read`. */
  update(path: string, changes: Partial<FileRecord>): void {
    const known = this.#records.get(path);
    const index = known?.index ?? this.#records.size;
    const file: FileRecord = { path, status: 'read', ...known?.file, ...changes };
    this.#records.set(path, { index, file });
    this.#tell(index, file);
  }

  /** Notes that a file was read. */
  touch(file: HandledFile): void {
    this.#touched.set(file.path, file);
  }

  /** Notes that the script itself has rejected a file. */
  dismiss(file: HandledFile, reason: string): void {
    this.update(file.path, { status: 'rejected', reason, size: file.size });
    this.touch(file);
    this.#dismissed.add(file.path);
  }

  /** Notes that a file was moved or deleted. */
  leave(path: string): void {
    this.#touched.set(path, { path, gone: true });
  }

  /** Notes that an effect on these files failed, so that they are offered again. */
  spoil(paths: readonly string[]): void {
    for (const path of paths) this.#spoiled.add(path);
  }

  /** Has the files that were read, and neither loaded nor rejected so far, offered again. */
  spoilUnsettled(): void {
    this.spoil([...this.#touched.keys()].filter((path) => this.get(path)?.status === 'read'));
  }

  /** The paths of the rejected files that were given this reason. */
  rejectedFor(reason: string): string[] {
    return [...this.#records]
      .filter(
        ([, { file }]) =>
          file.status === 'rejected' && file.reason && reason.startsWith(file.reason),
      )
      .map(([path]) => path);
  }

  /**
   * A script that failed may have read a file and never got to write it, or be mended to read it.
   * So then only the files whose fate it has settled count.
   */
  handled(scriptFinished: boolean): Handling[] {
    return [...this.#touched.values()].filter(
      (file) =>
        'gone' in file ||
        (!this.#spoiled.has(file.path) && (scriptFinished || this.#dismissed.has(file.path))),
    );
  }
}
