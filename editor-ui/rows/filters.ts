import type { Filter } from '../../server/api-types.ts';

export const operatorLabels = {
  '=': 'is',
  '!=': 'is not',
  contains: 'contains',
  '>': 'is above',
  '>=': 'is at least',
  '<': 'is below',
  '<=': 'is at most',
  null: 'is null',
  notNull: 'is not null',
} satisfies Record<Filter['operator'], string>;

export function takesValue(operator: Filter['operator']): boolean {
  return operator !== 'null' && operator !== 'notNull';
}

export function describeFilter({ column, operator, value }: Filter): string {
  const test = `${column} ${operatorLabels[operator]}`;
  return takesValue(operator) ? `${test} ${value || 'empty'}` : test;
}

function isFilter(given: Partial<Filter> | null): given is Filter {
  return (
    typeof given?.column === 'string' &&
    Object.hasOwn(operatorLabels, given.operator ?? '') &&
    typeof (given.value ?? '') === 'string'
  );
}

/** The filters in an address, which may have been cut short or edited by hand. */
export function parseFilters(text: string): Filter[] {
  try {
    return JSON.parse(text).filter(isFilter);
  } catch {
    return [];
  }
}
