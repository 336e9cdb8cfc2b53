import type { exampleRoutes } from '../api/sources.ts';
import type { Handlers } from '../http/handler.ts';
import { notFound } from '../refusal.ts';
import { listExamples, stageExample } from './examples.ts';

export const exampleHandlers: Handlers<typeof exampleRoutes> = {
  'GET /examples': async () => ({ items: await listExamples() }),

  async 'POST /examples/:name/inputs'(services, { params, caller, audit }) {
    const example = (await listExamples()).find(({ name }) => name === params.name);
    if (!example) throw notFound('example', params.name);
    const values = await stageExample(services, caller, example);
    await audit('example.copy', example.name);
    return { values };
  },
};
