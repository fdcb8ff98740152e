import type { ReplicaStatus } from '../../cluster-api/api/types';

/** Where Cluster API keeps a copy of a v1beta2 object that is stored as v1beta1, as HyperShift stores them. */
export const CONVERSION_DATA = 'cluster.x-k8s.io/conversion-data';

export interface ConversionData {
  spec?: { replicas?: number };
  status?: Pick<ReplicaStatus, 'observedGeneration' | 'replicas' | 'availableReplicas' | 'upToDateReplicas'>;
}

/** Undefined if the annotation is absent or unreadable. */
export function readConversionData(text: string | undefined): ConversionData | undefined {
  try {
    return (JSON.parse(text ?? 'null') as ConversionData | null) ?? undefined;
  } catch {
    return undefined;
  }
}
