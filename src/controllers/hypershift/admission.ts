import { completenessForm } from './nodepool/completeness';
import type { MachineDeployment } from '../cluster-api/api/types';
import { CONVERSION_DATA, type ConversionData } from './api/conversion-data';
import { NODE_POOL_KEY } from './api/names';
import { MachineDeployments, servesV1beta2 } from '../cluster-api/api/kinds';
import { mergePatch } from '../../api/merge-patch';
import { annotationOf } from '../../api/object';
import type { Policy } from '../../api/policy';

/**
 * Cluster API's conversion webhook, as openshift/hypershift 5ae09a372a describes it: a v1beta2 write to the object
 * copies its status into an annotation. A write in v1beta1, the version that is stored, or to the status leaves that copy alone. The copy is kept only where
 * something reads it, and only once the deployment has counts.
 */
const conversionData: Policy<MachineDeployment> = {
  kind: MachineDeployments,
  admit({ object, version, subresource, installation }): MachineDeployment | undefined {
    const { hostedProfile } = installation;
    const isRead = annotationOf(object, NODE_POOL_KEY) && completenessForm(hostedProfile) === 'withConversionData';
    const isConverted = servesV1beta2(hostedProfile) && !subresource && version === 'v1beta2';
    const { observedGeneration, replicas, availableReplicas, upToDateReplicas } = object.status ?? {};
    if (!isRead || !isConverted || replicas === undefined) return undefined;
    const copy: ConversionData = {
      spec: { replicas: object.spec.replicas },
      status: { observedGeneration, replicas, availableReplicas, upToDateReplicas },
    };
    return mergePatch(object, { metadata: { annotations: { [CONVERSION_DATA]: JSON.stringify(copy) } } });
  },
};

export const admission: readonly Policy[] = [conversionData];
