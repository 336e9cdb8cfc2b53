import { quoteName } from '../../tables/engine.ts';
import { copyTo, type Writer } from './writer.ts';

export const writeParquet: Writer = async (job) => {
  const cells = job.columns.map(({ name }, index) => `c${index} AS ${quoteName(name)}`);
  await copyTo(job, `SELECT ${cells.join(', ')} FROM ${job.from}`, 'FORMAT parquet');
};
