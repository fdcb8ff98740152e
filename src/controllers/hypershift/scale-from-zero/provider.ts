import { OPERATOR_CONFIG } from '../api/names';
import { ConfigMaps } from '../../../api/kinds/core';
import type { View } from '../../../api/view';
import type { Switches } from '../../../versions/profile';
import type { Chart } from '../../../runtime/chart';
import type { Lookup } from './lookup';

/** The default export of each file in `providers/`. It tells the size of an instance type, given its name. */
export interface Provider {
  /** As `--scale-from-zero-provider` spells it. */
  name: string;
  /** The `spec.platform.type` of the pools that it serves. */
  platformType: string;
  /** Whether the release has it. */
  offeredBy(release: Switches): boolean;
  /** It takes the event `lookUp`, and comes to rest with an answer in its data. */
  chart: Chart<Lookup>;
}

export const PROVIDERS: readonly Provider[] = Object.values(
  import.meta.glob<Provider>('./providers/*.ts', { eager: true, import: 'default' }),
);

/** The key, in the operator's ConfigMap, of the provider that `hypershift install` chose. */
export const PROVIDER_SETTING = 'scale-from-zero-provider';

/** One operator holds at most one provider. */
export function installedProvider(view: View, release: Switches): Provider | undefined {
  const name = view.get(ConfigMaps, OPERATOR_CONFIG.namespace, OPERATOR_CONFIG.name)?.data?.[PROVIDER_SETTING];
  return PROVIDERS.find((provider) => provider.name === name && provider.offeredBy(release));
}
