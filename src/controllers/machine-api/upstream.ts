import { MINUTE } from '../../engine/duration';
import type { Source } from '../../engine/rule';

/** The operator's `syncPeriod`. */
export const RESYNC_MS = 10 * MINUTE;

/** A place under pkg/controller in the Machine API operator. */
export function operatorSource(file: string, symbol: string): Source {
  return { repo: 'openshift/machine-api-operator', version: '951196122', file: `pkg/controller/${file}`, symbol };
}

/** A place under pkg/actuators in its AWS provider. */
export function awsProviderSource(file: string, symbol: string): Source {
  return { repo: 'openshift/machine-api-provider-aws', version: '10718580c', file: `pkg/actuators/${file}`, symbol };
}
