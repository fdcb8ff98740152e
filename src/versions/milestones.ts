import type { Commit } from './switch';

// What a release contains at all, where a switch would say how it behaves.

/** The last of the migration controllers. For nine more days their feature gate had to be turned on by hand. */
export const MIGRATION: Commit = { repo: 'openshift/cluster-capi-operator', commit: '6443276dc', openshift: '4.19' };

/** Ends the pin that kept hosted clusters on Cluster API 1.10, which came a day before OpenShift took 1.11. */
export const HOSTED_CAPI_UNPINNED: Commit = { repo: 'openshift/hypershift', commit: 'cbe47a0222', openshift: '4.23' };
