import { sealUrl } from '../connections/connections.ts';
import { prepareDataFolder } from '../data-folder.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import { establishFact, forgetFact } from '../store/facts.ts';
import { openStore } from '../store/open.ts';
import { fitsStore, loadVault } from './key.ts';

/** Drops what was sealed under a lost key, keeps all else, and says what must be entered again. */
export async function resetKey(settings: Settings): Promise<string> {
  const folder = prepareDataFolder(settings.data);
  await using store = (await openStore(folder, settings.store)).store;
  const vault = await loadVault(folder.key, settings.secretKey);
  if (await fitsStore(store, vault)) {
    throw new Refusal('WRONG_STATE', 'The key fits the store, so nothing was changed.');
  }
  return await store.transaction().execute(async (transaction) => {
    const connections = await transaction.selectFrom('connections').selectAll().execute();
    for (const { name, url } of connections) {
      const sealed = sealUrl(vault, name, url);
      await transaction.updateTable('connections').set(sealed).where('name', '=', name).execute();
    }
    const datasets = await transaction
      .updateTable('datasets')
      .set({ sealedValues: null, secretNames: '[]' })
      .where('sealedValues', 'is not', null)
      .returning('name')
      .execute();
    const destinations = await transaction
      .updateTable('destinations')
      .set({ sealedUrl: null })
      .returning('name')
      .execute();
    await forgetFact(transaction, 'setupToken');
    await forgetFact(transaction, 'keyCheck');
    await establishFact(transaction, 'keyCheck', vault.seal('', 'keyCheck'));

    const remote = connections.filter(({ kind }) => kind !== 'sqlite' && kind !== 'folder');
    return (
      'The store has a new key. Enter the secrets again for:\n' +
      `  connections: ${namesOf(remote)}\n  data sets: ${namesOf(datasets)}\n` +
      `  alert destinations: ${namesOf(destinations)}`
    );
  });
}

function namesOf(rows: { name: string }[]): string {
  return rows.map(({ name }) => name).join(', ') || 'none';
}
