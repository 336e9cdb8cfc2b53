import { SYSTEM_USER, userById } from '../accounts/users.ts';
import { createDataset } from '../datasets/datasets.ts';
import type { Services } from '../services.ts';
import { createSource } from '../sources/sources.ts';
import { establishFact } from '../store/facts.ts';
import { listExamples, stageExample } from './examples.ts';

const NAME = 'daily-files';

/** Gives a new installation something to preview. Once deleted, it stays away. */
export async function installFirstExample(services: Services): Promise<void> {
  if (!(await establishFact(services.store, 'exampleInstalled', NAME))) return;
  const system = await userById(services.store, SYSTEM_USER);
  const example = (await listExamples()).find(({ name }) => name === NAME)!;
  const values = await stageExample(services, system, example);
  // As defaults, so that the source too can be previewed with nothing filled in.
  const variables = example.variables.map((variable) => ({
    ...variable,
    default: values[variable.name] ?? variable.default,
  }));
  await createSource(services.store, { ...example, variables, note: '', savedBy: system.name });
  const { description } = example;
  await createDataset(services, system, { name: NAME, source: NAME, description });
}
