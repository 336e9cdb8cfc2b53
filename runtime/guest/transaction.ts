import { messageOf } from '../errors.ts';
import { ask, expectFunction } from './host.ts';

export function transaction<T>(connection: string, work: () => T): T {
  expectFunction('DatasetUtil.transaction', work);
  ask('transaction.begin', connection);
  let result: T;
  try {
    result = work();
  } catch (error) {
    ask('transaction.rollback', messageOf(error));
    throw error;
  }
  ask('transaction.commit');
  return result;
}
