import type { Family } from '../model/family';
import autoscaler from './autoscaler/family';
import clusterApi from './cluster-api/family';
import hypershift from './hypershift/family';
import kubeadmControlPlane from './kubeadm-control-plane/family';
import kubernetes from './kubernetes/family';
import machineApi from './machine-api/family';
import migration from './migration/family';
import openshift from './openshift/family';
import openshiftControlPlane from './openshift-control-plane/family';

/** Every family. Their order breaks ties when one write wakes several controllers. */
export const FAMILIES: readonly Family[] = [
  autoscaler,
  clusterApi,
  hypershift,
  kubeadmControlPlane,
  kubernetes,
  machineApi,
  migration,
  openshift,
  openshiftControlPlane,
];
