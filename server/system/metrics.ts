import { Gauge, Histogram, Registry } from 'prom-client';
import { runStatus } from '../api/report.ts';
import type { Store } from '../store/store.ts';
import { SECOND } from '../time.ts';

/** Runs and data sets are read from the store when asked, so every server tells the same. */
export class Metrics {
  readonly #store: Store;
  readonly #registry = new Registry();
  readonly #requests = new Histogram({
    name: 'millrace_http_request_seconds',
    help: 'How long this server took to answer.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [this.#registry],
  });
  readonly #memory = this.#gauge(
    'process_resident_memory_bytes',
    'Of the server, not its runners.',
  );
  readonly #runs = this.#gauge('millrace_runs', 'The runs that are kept.', ['status']);
  readonly #health = this.#gauge('millrace_dataset_health', '1 for the health that it has.', [
    'dataset',
    'health',
  ]);
  readonly #rows = this.#gauge('millrace_dataset_rows', 'The rows that it holds.', ['dataset']);
  readonly #refreshed = this.#gauge(
    'millrace_dataset_refreshed_timestamp_seconds',
    'When a run last gave it rows.',
    ['dataset'],
  );

  constructor(store: Store) {
    this.#store = store;
  }

  observeRequest(labels: { method: string; route: string; status: number }, ms: number): void {
    this.#requests.observe(labels, ms / SECOND);
  }

  async render(): Promise<{ content: string; type: string }> {
    const counts = await this.#store
      .selectFrom('runs')
      .select((eb) => ['status', eb.fn.countAll().as('count')])
      .groupBy('status')
      .execute();
    const datasets = await this.#store
      .selectFrom('datasets')
      .select(['name', 'health', 'rowCount', 'refreshedAt'])
      .execute();

    this.#memory.set(process.memoryUsage.rss());
    for (const status of runStatus.options) {
      this.#runs.set({ status }, Number(counts.find((row) => row.status === status)?.count ?? 0));
    }
    for (const gauge of [this.#health, this.#rows, this.#refreshed]) gauge.reset();
    for (const { name: dataset, health, rowCount, refreshedAt } of datasets) {
      this.#health.set({ dataset, health }, 1);
      if (rowCount !== null) this.#rows.set({ dataset }, rowCount);
      if (refreshedAt) this.#refreshed.set({ dataset }, Date.parse(refreshedAt) / SECOND);
    }
    return { content: await this.#registry.metrics(), type: this.#registry.contentType };
  }

  #gauge(name: string, help: string, labelNames: string[] = []): Gauge {
    return new Gauge({ name, help, labelNames, registers: [this.#registry] });
  }
}
