import { messageOf } from '../../runtime/index.ts';
import type { alertRoutes } from '../api/alerts.ts';
import { datasetNamed, editableDataset } from '../datasets/datasets.ts';
import type { Handlers } from '../http/handler.ts';
import { fetchPage } from '../store/store.ts';
import { now } from '../time.ts';
import type { Notice } from './channel.ts';
import {
  changeDestination,
  createDestination,
  describeDestination,
  destinationNamed,
  sendTo,
} from './destinations.ts';
import { alertSettingsOf, setAlertSettings } from './settings.ts';

export const alertHandlers: Handlers<typeof alertRoutes> = {
  async 'GET /alert-destinations'({ store }) {
    const rows = await store.selectFrom('destinations').selectAll().orderBy('name').execute();
    return { items: await Promise.all(rows.map((row) => describeDestination(store, row))) };
  },

  async 'POST /alert-destinations'(services, { body, audit }) {
    const row = await createDestination(services, body);
    await audit('destination.create', row.name, row.url);
    return describeDestination(services.store, row);
  },

  async 'PATCH /alert-destinations/:name'(services, { params, body, audit }) {
    const earlier = await destinationNamed(services.store, params.name);
    const row = await changeDestination(services, earlier, body);
    await audit('destination.change', row.name, row.url);
    return describeDestination(services.store, row);
  },

  async 'DELETE /alert-destinations/:name'({ store }, { params, audit }) {
    const { name } = await destinationNamed(store, params.name);
    await store.deleteFrom('destinations').where('name', '=', name).execute();
    await audit('destination.delete', name);
  },

  async 'POST /alert-destinations/:name/test'(
    { store, vault, settings },
    { params, caller, signal },
  ) {
    const row = await destinationNamed(store, params.name);
    const notice: Notice = {
      id: null,
      event: 'test',
      dataset: null,
      runId: null,
      title: 'Millrace: a test alert',
      message: `${caller.name} is testing the destination "${row.name}".`,
      link: settings.publicUrl ?? null,
      raisedAt: now(),
    };
    return sendTo(vault, row, notice, signal).then(
      (refusal) => ({ ok: !refusal, message: refusal ?? 'A test alert was sent.' }),
      (error: unknown) => ({ ok: false, message: messageOf(error) }),
    );
  },

  'GET /datasets/:name/alert-settings': async ({ store }, { params }) =>
    alertSettingsOf(store, await datasetNamed(store, params.name)),

  async 'PUT /datasets/:name/alert-settings'({ store }, { params, body, caller, audit }) {
    const dataset = await editableDataset(store, caller, params.name);
    await store
      .transaction()
      .execute((transaction) => setAlertSettings(transaction, dataset, body));
    await audit('alerts.set', dataset.name, JSON.stringify(body));
    return alertSettingsOf(store, await datasetNamed(store, dataset.name));
  },

  'GET /alerts'({ store }, { query: { dataset, ...paging } }) {
    const alerts = store
      .selectFrom('alerts')
      .selectAll()
      .$if(dataset !== undefined, (all) => all.where('dataset', '=', dataset!))
      .orderBy('id', 'desc');
    return fetchPage(alerts, paging);
  },
};
