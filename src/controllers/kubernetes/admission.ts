import { Namespaces } from '../../api/kinds/core';
import { Claims, type Claim } from '../../api/kinds/storage';
import { mergePatch } from '../../api/merge-patch';
import { withFinalizer } from '../../api/object';
import type { Policy } from '../../api/policy';
import { NAMESPACE_FINALIZER } from '../../api/workloads/namespace';
import { priorityAdmission } from './priority';
import { defaultStorageClass } from './storage/matching';

/** Kubernetes' DefaultStorageClass admission. */
const claimClass: Policy<Claim> = {
  kind: Claims,
  always: true,
  admit({ object, previous, view }): Claim | undefined {
    if (previous || object.spec.storageClassName !== undefined) return undefined;
    return mergePatch(object, { spec: { storageClassName: defaultStorageClass(view)?.metadata.name } });
  },
};

const namespaceFinalizer: Policy = {
  kind: Namespaces,
  always: true,
  admit: ({ object, previous }) =>
    previous ? undefined : mergePatch(object, { metadata: { finalizers: withFinalizer(object, NAMESPACE_FINALIZER) } }),
};

export const admission: readonly Policy[] = [...priorityAdmission, claimClass, namespaceFinalizer];
