import { quoteName, quoteText } from '../../tables/engine.ts';
import { defuseFormula } from './formulas.ts';
import { copyTo, type ExportJob, type Writer } from './writer.ts';

export const writeCsv: Writer = async (job, options) => {
  const { delimiter = ',', header = true, escapeFormulas = true } = options;
  const names = escapeFormulas ? await defusedNames(job) : job.columns.map(({ name }) => name);
  const cells = job.columns.map(({ type }, index) => {
    let cell = `c${index}`;
    if (type === 'BINARY') cell = `to_base64(${cell})`;
    if (type === 'STRING' && escapeFormulas) cell = defuseFormula(cell);
    return `${cell} AS ${quoteName(names[index]!)}`;
  });
  await copyTo(
    job,
    `SELECT ${cells.join(', ')} FROM ${job.from}`,
    `FORMAT csv, HEADER ${header}, DELIMITER ${quoteText(delimiter)}, COMPRESSION 'none'`,
  );
};

async function defusedNames({ connection, columns }: ExportJob): Promise<string[]> {
  const names = columns.map(({ name }) => quoteText(name)).join(', ');
  const select = `SELECT ${defuseFormula('name')} FROM unnest([${names}]) AS names(name)`;
  return (await connection.runAndReadAll(select)).getRows().map(([name]) => String(name));
}
