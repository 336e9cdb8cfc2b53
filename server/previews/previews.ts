import { existsSync, mkdirSync } from 'node:fs';
import { rm, utimes } from 'node:fs/promises';
import path from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import { type RunHooks, RunnerPool } from '../../runtime/index.ts';
import { SYSTEM_USER, userById } from '../accounts/users.ts';
import type { Report } from '../api-types.ts';
import { previewRequest } from '../api/previews.ts';
import { entriesByAge, type Outputs, outputsIn } from '../data-folder.ts';
import { memoryOf } from '../datasets/memory.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { preparePreview, type Preview } from './request.ts';

const MAX_PENDING_PER_USER = 200;

/** Runs previews on runners of their own, and keeps their whole results for a while. */
export class Previews {
  readonly #services: Services;
  readonly #pool: RunnerPool;
  readonly #shares = new Map<string, LimitFunction>();

  constructor(services: Services) {
    this.#services = services;
    this.#pool = new RunnerPool({ size: services.settings.previewRunners });
  }

  /** Resolves once a script has been run, so that a broken sandbox stops the start. */
  async ready(): Promise<void> {
    const system = await userById(this.#services.store, SYSTEM_USER);
    const trial = await preparePreview(
      this.#services,
      system,
      previewRequest.parse({ script: '' }),
    );
    const { error } = await this.run(trial, {});
    if (error) throw new Refusal('UNAVAILABLE', `Scripts can't be run here: ${error.message}`);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  assertRoomFor(userId: string): void {
    if (this.#shareOf(userId).pendingCount < MAX_PENDING_PER_USER) return;
    throw new Refusal(
      'TOO_MANY_REQUESTS',
      `You have ${MAX_PENDING_PER_USER} previews waiting. Let some of them end first.`,
    );
  }

  async run(preview: Preview, hooks: Omit<RunHooks, 'memory'>): Promise<Report> {
    const { userId, datasetId, source, request } = preview;
    const folder = this.#folderOf(userId);
    mkdirSync(folder, { recursive: true });
    const outputs = outputsIn(folder, request.id);
    const memory = memoryOf(this.#services, datasetId);
    const { report } = await this.#shareOf(userId)(() =>
      this.#pool.run(userId, { ...request, ...outputs }, { ...hooks, memory }),
    );
    if (Object.values(outputs).some(existsSync)) await this.#keepNewest(folder);
    return { ...report, source };
  }

  /** One of the files that a user's own preview has left. Using it keeps it for longer. */
  async outputOf(userId: string, id: string, which: keyof Outputs): Promise<string | null> {
    if (!z.uuid().safeParse(id).success) return null;
    const file = outputsIn(this.#folderOf(userId), id)[which];
    const present = new Date();
    return utimes(file, present, present).then(
      () => file,
      () => null,
    );
  }

  #folderOf(userId: string): string {
    return path.join(this.#services.folder.previews, userId);
  }

  /** One user's previews never take the last runner. */
  #shareOf(userId: string): LimitFunction {
    const size = Math.max(this.#services.settings.previewRunners - 1, 1);
    if (!this.#shares.has(userId)) this.#shares.set(userId, pLimit(size));
    return this.#shares.get(userId)!;
  }

  async #keepNewest(folder: string): Promise<void> {
    const files = (await entriesByAge(folder)).map((entry) => entry.path);
    const byPreview = Map.groupBy(files, (file) => path.basename(file).split('.')[0]);
    const surplus = [...byPreview.values()].slice(this.#services.settings.keepPreviews).flat();
    // Anything else in the folder is still being written.
    for (const file of surplus.filter((name) => name.endsWith('.parquet'))) {
      await rm(file, { force: true });
    }
  }
}
