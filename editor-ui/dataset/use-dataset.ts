import { useOutletContext } from 'react-router';
import type { Dataset } from '../../server/api-types.ts';

/** The data set whose page this tab is on. */
export function useDataset(): Dataset {
  return useOutletContext();
}
