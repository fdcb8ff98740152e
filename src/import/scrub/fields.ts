import { ALL_PLATFORMS } from '../../platforms';
import { isPlain, isTechnical, wordsIn } from './vocabulary';

// The allow-list: the places of an object that the simulation reads. A path is its keys, without indexes, each after a
// space. Only its end is matched, so that one line serves an object, a template, a List and a patch.

/** `read` stays as it is, `term` stays if it is a word of the API, `amount` if it is a number or a time. */
export type Use = 'read' | 'term' | 'amount' | 'providerId' | 'release' | 'unread';

function endings(list: string): RegExp {
  return new RegExp(
    ` (?:${list
      .trim()
      .split(/\s*\n\s*/)
      .join('|')})$`,
  );
}

const READ_LABELS = String.raw`
  (?:beta\.|node\.)?kubernetes\.io/(?:arch|os|hostname|instance-type)
  (?:topology|failure-domain)\.\S+/(?:zone|region)
  node-role\.kubernetes\.io/\S+
  machine\.openshift\.io/(?:cluster-api-\S+|instance-type|region|zone)
  cluster\.x-k8s\.io/(?:cluster-name|deployment-name|set-name|control-plane(?:-name)?|drain)
  (?:pod|machine)-template-hash|controller-revision-hash|cluster-api/accelerator
  (?:batch\.kubernetes\.io/)?(?:job-name|controller-uid)
  hypershift\.openshift\.io/(?:nodePool|labelsSynced)|managed\.hypershift\.openshift\.io\.\S+`;

const READ_ANNOTATIONS = String.raw`
  (?:capacity\.|delay-deletion\.)?cluster-autoscaler\.kubernetes\.io/\S+
  (?:cluster\.x-k8s|machine\.openshift)\.io/(?:cluster-api-autoscaler-node-group-m\w\w-size|autoscaling-options-\w+)
  machine\.openshift\.io/(?:GPU|maxPods|memoryMb|vCPU|instance-state|machine|remediation-strategy)
  cluster\.x-k8s\.io/(?:cloned-from-\w+|cluster-name|cluster-namespace|machine|owner-kind|owner-name)
  machineset\.cluster\.x-k8s\.io/skip-preflight-checks
  machinedeployment\.clusters\.x-k8s\.io/(?:desired-replicas|max-replicas|revision)
  deployment\.kubernetes\.io/(?:desired-replicas|max-replicas|revision)
  controller\.kubernetes\.io/pod-deletion-cost
  storageclass\.kubernetes\.io/is-default-class|pv\.kubernetes\.io/bind-completed|volume\.kubernetes\.io/selected-node
  pre-(?:drain|terminate)\.delete\.hook\.machine\.cluster\.x-k8s\.io\S*
  autoscaling\.openshift\.io/machineautoscaler
  hypershift\.openshift\.io/(?:nodePool\w*|machine-health-check-\S+|ignition-reached)
  machineconfiguration\.openshift\.io/(?:currentConfig|desiredConfig|state|desiredDrain|lastAppliedDrain)`;

/** Where each cloud names a type, a region and a zone. */
const CLOUD_FIELDS = ALL_PLATFORMS.flatMap(({ typeField, clusterApi, machineApi }) =>
  [typeField, clusterApi.typeField, machineApi.regionPath, machineApi.zonePath].map((path) => path.split('.').at(-1)),
);

const READ = endings(String.raw`
  metadata (?:name|generateName|namespace|uid|finalizers)
  (?:ownerReferences|\w+Ref|\w+Template) (?:name|namespace|uid)
  (?:\w+Secret|additionalTrustBundle|config|tuningConfig|sshKey|osImageStream|kubeconfig|containers|initContainers|volumes|schedulingGates) name
  apiVersion|apiGroup|kind|clusterName|infraID|nodeName|dataSecretName|priorityClassName|schedulerName
  claimName|storageClassName|volumeName|persistentVolumeName|provisioner|attacher|csi driver|accessModes|(?:mis)?matchLabelKeys
  (?:matchLabels|nodeSelector|nodeLabels|selector|requests|limits|capacity|allocatable|overhead) \S+
  (?:matchExpressions|matchFields|matchLabelExpressions) (?:key|values)|topologyKey|namespaces|status (?:selector|labelSelector)
  (?:taints|tolerations) (?:key|value)|balancingIgnoredLabels|startupTaints|gpus type
  (?:preDrain|preTerminate) (?:name|owner)|readinessGates conditionType
  ${CLOUD_FIELDS.join('|')}|value (?:flavor|profile)|spec flavor
  failureDomains (?:platform|name)|template machineType|spec machineNamePrefix
  failureDomain|spec (?:schedule|timeZone)|(?:spec|status|history) version|kubeletVersion
  machineNaming(?:Strategy)? template|emptyDir medium|kubeletExtraArgs (?:name|node-labels|register-with-taints)
  data (?:priorities|scale-from-zero-provider)
  labels (?:${READ_LABELS.trim()
    .split(/\s*\n\s*/)
    .join('|')})
  annotations (?:${READ_ANNOTATIONS.trim()
    .split(/\s*\n\s*/)
    .join('|')})`);

const TERM = endings(String.raw`
  op|type|status|phase|reason|severity|state|effect|operator|protocol|medium|order|polarity|whenUnsatisfiable|whenScaled|whenDeleted|behavior
  \w+(?:Policy|Reason|State|Type|Mode|API)|strategy|scaling|expanders|arch|architecture|operatingSystem
  provisioningModel|onHostMaintenance|enforceNodeGroupMinSize|cordonNodeBeforeTerminating`);

const AMOUNT = endings(String.raw`
  \w*(?:[rR]eplicas|Seconds|Time|Timeout|Timestamp|Delay|Port|[gG]eneration|Percent|Threshold|Limit|Total|Period|Range)
  (?:min|max|delay)\w*|priority|weight|partition|ordinals start|numCPUs|memoryMiB|diskSizeGB|sizeGb|parallelism|completions|ttlSecondsAfterFinished|timeout
  unhealthyLessThanOrEqualTo|after|rolloutAfter|pausedUntil|lastUpdated|timeAdded|status \w+`);

/** Admission asks only whether these are there, so their keys stay and their values need not. */
const DEMANDED_KEYS = endings(String.raw`
  value (?:ami|subnet|vnet|image|osDisk|disks|networkInterfaces|serviceAccounts|iamInstanceProfile|\w+Secret)
  value (?:spotMarketOptions|spotVMOptions|preemptible|provisioningModel)|(?:ami|subnet) (?:id|filters)|aws subnet
  image (?:resourceID|offer|publisher|sku|version)|osDisk diskSizeGB|disks sizeGb
  networkInterfaces (?:network|subnetwork)|serviceAccounts (?:email|scopes)
  data (?:tuning|ca-bundle\.crt|id_rsa\.pub)|spec (?:tuningConfig|sshKey)
  template machines_v1beta1_machine_openshift_io|failureDomains [a-z]+|value internalLoadBalancer|etcd external`);

/** Maps whose keys are the user's own. */
const FREE_KEYS = endings(String.raw`labels|annotations|data|stringData|binaryData|\w*[tT]ags|parameters|options`);

/** Of the keys of labels and annotations that Kubernetes and its projects define. */
const PROJECT_KEY = /^(?:[a-z.-]+\.)?(?:kubernetes|k8s|x-k8s|openshift)\.io\//;

export function useOf(path: string): Use {
  if (READ.test(path) || path === ' value') return 'read';
  if (FREE_KEYS.test(path.slice(0, path.lastIndexOf(' ')))) return 'unread';
  if (path.endsWith(' providerID')) return 'providerId';
  if (/ (?:release|history) image$/.test(path)) return 'release';
  if (TERM.test(path)) return 'term';
  return AMOUNT.test(path) ? 'amount' : 'unread';
}

/** Whether the last key of a path is the API's own, or one that the simulation reads. */
export function isKeyKept(path: string): boolean {
  const at = path.lastIndexOf(' ');
  const [parent, key] = [path.slice(0, at), path.slice(at + 1)];
  if (READ.test(path) || DEMANDED_KEYS.test(path)) return true;
  if (PROJECT_KEY.test(key)) return key.split('/').every(isPlain);
  if (FREE_KEYS.test(parent)) return key === 'config';
  return /^[A-Za-z\d]+$/.test(key) && (isTechnical(key) || (wordsIn(key).length > 1 && isPlain(key)));
}
