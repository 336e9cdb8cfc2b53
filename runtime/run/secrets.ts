export const MASK = '***';

/** Fields that hold our own words, which a password that happens to match must not garble. */
const ownFields = new Set(['type', 'status', 'kind', 'code', 'level', 'at', 'mode', 'sha256']);

/** Fields that hold rows, or the names of files and tables, which people and programs act on. */
const dataFields = new Set([
  'result',
  'rejects',
  'detected',
  'path',
  'to',
  'connection',
  'table',
  'tables',
]);

/** A secret this short is masked only where it stands alone, or it would riddle every line. */
const SHORT = 4;

/** Data holds such texts by chance, and masking `sales` there would garble it and tell the secret. */
const ORDINARY = /^(.{1,5}|\p{L}{1,8}|[\d.]{1,8})$/su;

/** Masks secret texts, also as a URL or JSON would spell them. */
export class Secrets {
  readonly #spellings = new Set<string>();
  /** The spellings of the secrets that data can't hold by chance, longest first. */
  #unmistakable: string[] = [];
  #inMessages: RegExp | null = null;
  #inData: RegExp | null = null;

  constructor(secrets: readonly string[]) {
    for (const secret of secrets) this.add(secret);
  }

  get unmistakable(): readonly string[] {
    return this.#unmistakable;
  }

  add(secret: string): void {
    if (secret === '' || this.#spellings.has(secret)) return;
    const spellings = [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      JSON.stringify(secret).slice(1, -1),
    ];
    for (const spelling of spellings) this.#spellings.add(spelling);
    this.#inMessages = patternOf(longestFirst(this.#spellings));
    if (ORDINARY.test(secret)) return;
    this.#unmistakable = longestFirst(new Set([...this.#unmistakable, ...spellings]));
    this.#inData = patternOf(this.#unmistakable);
  }

  /** A copy of plain data with every text in it masked. */
  mask<T>(value: T): T {
    return this.#masked(value, this.#inMessages);
  }

  #masked<T>(value: T, pattern: RegExp | null): T {
    if (!pattern) return value;
    if (typeof value === 'string') return value.replace(pattern, MASK) as T;
    if (Array.isArray(value)) return value.map((item: unknown) => this.#masked(item, pattern)) as T;
    if (typeof value !== 'object' || value === null || value instanceof Date) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      ownFields.has(key) ? item : this.#masked(item, dataFields.has(key) ? this.#inData : pattern),
    ]);
    return Object.fromEntries(entries) as T;
  }
}

function longestFirst(texts: Set<string>): string[] {
  return [...texts].sort((a, b) => b.length - a.length);
}

function patternOf(texts: string[]): RegExp {
  const choices = texts.map((text) =>
    text.length < SHORT ? `(?<!\\w)${RegExp.escape(text)}(?!\\w)` : RegExp.escape(text),
  );
  return new RegExp(choices.join('|'), 'g');
}
