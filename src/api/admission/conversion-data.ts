import { completenessCheck } from '../../versions/switches/hypershift';
import type { MachineDeployment } from '../cluster-api/types';
import { CONVERSION_DATA, type ConversionData } from '../hypershift/conversion-data';
import { NODE_POOL_KEY } from '../hypershift/names';
import { MachineDeployments, servesV1beta2 } from '../kinds/cluster-api';
import { mergePatch } from '../merge-patch';
import { annotationOf } from '../object';
import type { Policy } from '../policy';

/** These write v1beta1, the version that is stored, so nothing is converted. */
const V1BETA1_WRITERS = ['nodepool', 'machinedeployment-capacity'];

/**
 * Cluster API's conversion webhook, as openshift/hypershift 5ae09a372a describes it: a v1beta2 write to the object
 * copies its status into an annotation, and a status write leaves that copy alone. The copy is kept only where
 * something reads it, and only once the deployment has counts.
 */
export const conversionData: Policy<MachineDeployment> = {
  kind: MachineDeployments,
  admit({ object, actor, subresource, api }): MachineDeployment | undefined {
    const { hostedProfile } = api.installation;
    const isRead =
      annotationOf(object, NODE_POOL_KEY) && hostedProfile.position(completenessCheck) === 'withConversionData';
    const isConverted = servesV1beta2(hostedProfile) && !subresource && !V1BETA1_WRITERS.includes(actor);
    const { observedGeneration, replicas, availableReplicas, upToDateReplicas } = object.status ?? {};
    if (!isRead || !isConverted || replicas === undefined) return undefined;
    const copy: ConversionData = {
      spec: { replicas: object.spec.replicas },
      status: { observedGeneration, replicas, availableReplicas, upToDateReplicas },
    };
    return mergePatch(object, { metadata: { annotations: { [CONVERSION_DATA]: JSON.stringify(copy) } } });
  },
};
