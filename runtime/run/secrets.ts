export const MASK = '***';

/** Fields that hold our own words, which a password that happens to match must not garble. */
const ownFields = new Set(['type', 'status', 'kind', 'code', 'level', 'at', 'mode', 'sha256']);

/** A secret this short is masked only where it stands alone, or it would riddle every line. */
export const SHORT = 4;

/** Masks secret texts, also as a URL or JSON would spell them. */
export class Secrets {
  readonly #spellings = new Set<string>();
  #pattern: RegExp | null = null;

  constructor(secrets: readonly string[]) {
    for (const secret of secrets) this.add(secret);
  }

  add(secret: string): void {
    if (secret === '' || this.#spellings.has(secret)) return;
    this.#spellings.add(secret);
    this.#spellings.add(encodeURIComponent(secret.toWellFormed()));
    this.#spellings.add(JSON.stringify(secret).slice(1, -1));
    const choices = [...this.#spellings]
      .sort((a, b) => b.length - a.length)
      .map((text) =>
        text.length < SHORT ? `(?<!\\w)${RegExp.escape(text)}(?!\\w)` : RegExp.escape(text),
      );
    this.#pattern = new RegExp(choices.join('|'), 'g');
  }

  /** A copy of plain data with every text in it masked. */
  mask<T>(value: T): T {
    if (!this.#pattern) return value;
    if (typeof value === 'string') return value.replace(this.#pattern, MASK) as T;
    if (Array.isArray(value)) return value.map((item: unknown) => this.mask(item)) as T;
    if (typeof value !== 'object' || value === null || value instanceof Date) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      key,
      ownFields.has(key) ? item : this.mask(item),
    ]);
    return Object.fromEntries(entries) as T;
  }
}
