import { type Access, checkValues, grantedConnection, isSecret } from '../../runtime/index.ts';
import type { Variable } from '../api-types.ts';
import type { Vault } from '../secrets/vault.ts';
import { fromJson, type Row, toJson } from '../store/tables.ts';

export type Values = Record<string, unknown>;
type Stored = Pick<Row<'datasets'>, 'plainValues' | 'secretNames' | 'sealedValues'>;

function secretValuesOf(vault: Vault, { id, sealedValues }: Row<'datasets'>): Values {
  return sealedValues ? JSON.parse(vault.open(sealedValues, `data set ${id}`)) : {};
}

/**
 * A data set's values under these variables, which may be another version's. `given` replaces the
 * stored ones, but for a secret that it leaves out.
 */
export function valuesOf(
  vault: Vault,
  dataset: Row<'datasets'>,
  variables: Variable[],
  given?: Values,
): Values {
  const kept = (values: Values, declared: Variable[]): Values =>
    Object.fromEntries(
      Object.entries(values).filter(([name]) => declared.some((each) => each.name === name)),
    );
  // A secret never passes to a variable that is shown.
  const secrets = kept(secretValuesOf(vault, dataset), variables.filter(isSecret));
  return { ...secrets, ...(given ?? kept(fromJson(dataset.plainValues), variables)) };
}

export function sealValues(
  vault: Vault,
  datasetId: string,
  variables: Variable[],
  values: Values,
): Stored {
  const secretNames = variables.filter(isSecret).map(({ name }) => name);
  const entries = Object.entries(values).filter(([, value]) => value !== null);
  const secret = entries.filter(([name, value]) => secretNames.includes(name) && value !== '');
  const plain = entries.filter(([name]) => !secretNames.includes(name));
  return {
    plainValues: toJson(Object.fromEntries(plain)),
    secretNames: toJson(secret.map(([name]) => name)),
    sealedValues: secret.length
      ? vault.seal(toJson(Object.fromEntries(secret)), `data set ${datasetId}`)
      : null,
  };
}

/** Refuses now what would only fail in the night. */
export function checkDatasetValues(
  variables: Variable[],
  given: Values,
  timezone: string,
  access: Access,
): void {
  const { values } = checkValues(variables, given, timezone);
  for (const { name, type } of variables) {
    if (type === 'connection' && values[name]) grantedConnection(access, String(values[name]));
  }
}
