import type { RunMemory } from '../../runtime/index.ts';
import { trustedHostKey } from '../connections/host-keys.ts';
import { outputsIn } from '../data-folder.ts';
import type { Services } from '../services.ts';
import { findDataset } from './datasets.ts';
import { handledAmong } from './files.ts';

/** Answers a runner's questions from the store. With no data set, no file has been handled. */
export function memoryOf({ store, folder }: Services, datasetId: string | null): RunMemory {
  return {
    handledFiles: async (paths) => (datasetId ? handledAmong(store, datasetId, paths) : []),
    hostKey: (address, fingerprint) => trustedHostKey(store, address, fingerprint),
    async datasetFile(name) {
      const dataset = name.includes('\0') ? undefined : await findDataset(store, name);
      return dataset?.resultClaim
        ? outputsIn(folder.results, dataset.resultClaim).resultFile
        : null;
    },
  };
}
