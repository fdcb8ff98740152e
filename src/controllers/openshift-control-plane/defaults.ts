import type { Installation } from '../../api/installation';
import { mergePatch, type JsonObject } from '../../api/merge-patch';
import { defaultedProvider } from '../machine-api/admission';
import { MAPI_CLUSTER_LABEL } from '../machine-api/api/names';
import type { MapiMachineSpec } from '../machine-api/api/types';
import type { MasterTemplate } from './api/types';

/** The spec of a Machine made with this `providerSpec`, once the Machine API's webhook has filled it in. */
export function admittedSpec(template: MasterTemplate, value: JsonObject, installation: Installation): MapiMachineSpec {
  const spec = { ...template.spec, providerSpec: { value } };
  if (!installation.admission) return spec;
  return mergePatch(spec, defaultedProvider(spec, template.metadata?.labels?.[MAPI_CLUSTER_LABEL], installation) ?? {});
}
