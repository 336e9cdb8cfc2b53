import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { Refusal } from '../refusal.ts';
import { establishFact, readFact } from '../store/facts.ts';
import type { Store } from '../store/store.ts';
import { randomSecret, Vault } from './vault.ts';

const WAY_OUT =
  'Put the right key there or in MILLRACE_SECRET_KEY. If it is lost for good, run ' +
  '`millrace reset-key`, then enter the passwords and secret values again.';

/** Opens the vault with the key that the store's secrets were sealed under, or refuses to. */
export async function openVault(store: Store, keyFile: string, givenKey?: string): Promise<Vault> {
  if (!givenKey && (await readFact(store, 'keyCheck')) && !existsSync(keyFile)) {
    const missing = `The key to this store's secrets is missing from ${keyFile}.`;
    throw new Refusal('WRONG_STATE', `${missing} ${WAY_OUT}`);
  }
  const vault = await loadVault(keyFile, givenKey);
  await establishFact(store, 'keyCheck', vault.seal('', 'keyCheck'));
  if (await fitsStore(store, vault)) return vault;
  const place = givenKey ? 'MILLRACE_SECRET_KEY' : keyFile;
  throw new Refusal('WRONG_STATE', `The key in ${place} is not this store's. ${WAY_OUT}`);
}

export async function fitsStore(store: Store, vault: Vault): Promise<boolean> {
  const check = await readFact(store, 'keyCheck');
  try {
    return check === undefined || vault.open(check, 'keyCheck') === '';
  } catch {
    return false;
  }
}

/** With the given key, else the one in the file, which is made if there is none. */
export async function loadVault(keyFile: string, givenKey?: string): Promise<Vault> {
  if (givenKey) return new Vault(givenKey);
  if (!existsSync(keyFile)) await createKeyFile(keyFile);
  return new Vault((await readFile(keyFile, 'utf8')).trim());
}

/** Linked into place, so that of several processes starting at once all read one whole key. */
async function createKeyFile(keyFile: string): Promise<void> {
  const draft = `${keyFile}.${randomUUID()}`;
  await writeFile(draft, `${randomSecret()}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, keyFile);
  } catch (error) {
    if (!existsSync(keyFile)) throw error;
  } finally {
    await rm(draft);
  }
}
