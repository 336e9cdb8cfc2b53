import type { triggerRoutes } from '../api/schedules.ts';
import { datasetNamed, editableDataset } from '../datasets/datasets.ts';
import type { Handlers } from '../http/handler.ts';
import { describeTriggers, setTriggers } from './triggers.ts';

export const triggerHandlers: Handlers<typeof triggerRoutes> = {
  'GET /datasets/:name/triggers': async ({ store }, { params }) =>
    describeTriggers(store, (await datasetNamed(store, params.name)).id),

  async 'PUT /datasets/:name/triggers'(services, { params, body, caller, signal, audit }) {
    const dataset = await editableDataset(services.store, caller, params.name);
    await setTriggers(services, dataset, body, signal);
    await audit('triggers.set', dataset.name, JSON.stringify(body));
    return describeTriggers(services.store, dataset.id);
  },
};
