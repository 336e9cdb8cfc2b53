import { ScriptError } from '../errors.ts';

const MEBIBYTE = 2 ** 20;
const ALWAYS_ALLOWED = 512 * MEBIBYTE;
const MAX_RATIO = 200;
const MAX_UNPACKED = 32 * 1024 * MEBIBYTE;

/** How many bytes one file may unpack to, over all its members and layers. */
export class Allowance {
  readonly #label: string;
  readonly #limit: number;
  #used = 0;

  constructor(label: string, packedBytes: number) {
    this.#label = label;
    this.#limit = Math.min(Math.max(ALWAYS_ALLOWED, packedBytes * MAX_RATIO), MAX_UNPACKED);
  }

  spend(bytes: number): void {
    this.#used += bytes;
    if (this.#used <= this.#limit) return;
    throw new ScriptError(
      'INPUT_LIMIT',
      `${this.#label} unpacks to more than ${Math.floor(this.#limit / MEBIBYTE)} MiB, the limit ` +
        'for a file of its size. If it is sound, have it delivered unpacked or in parts.',
    );
  }
}
