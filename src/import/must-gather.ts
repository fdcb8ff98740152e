// It has no imports, so that the page can sift a dropped folder before it reads any file.
// The layout is that of openshift/oc 039b915ee2, pkg/cli/admin/inspect.

const IN_MUST_GATHER =
  /(?:^|\/)(?:namespaces|cluster-scoped-resources|host_service_logs|monitoring|etcd_info|static-pods|insights-data)\//;

/** A kind has one file for all its objects, or a folder with a file for each. */
const WANTED = new RegExp(
  `/(?:${[
    String.raw`(?:machine|autoscaling|hypershift)\.openshift\.io|(?:infrastructure\.)?cluster\.x-k8s\.io`,
    String.raw`core/(?:nodes|pods)|apps/(?:deployments|replicasets|daemonsets|statefulsets)|batch/jobs`,
    String.raw`core/persistentvolume(?:claim)?s|storage\.k8s\.io/storageclasses`,
    String.raw`policy/poddisruptionbudgets|scheduling\.k8s\.io/priorityclasses|openshift-machine-api/core/configmaps`,
  ].join('|')})[/.]`,
);
const SINGLE_POD = /^((?:.*\/)?namespaces\/[^/]+)\/pods\/([^/]+)\/\2\.yaml$/;

/** Whether a file in a folder is worth reading. A must-gather has gigabytes of logs and of other components' objects. */
export function isWorthImporting(path: string): boolean {
  if (!/\.(?:ya?ml|json)$/i.test(path)) return false;
  return (
    !isInMustGather(path) || SINGLE_POD.test(path) || (WANTED.test(path) && !path.includes('/apiextensions.k8s.io/'))
  );
}

/** Of a folder's files, those worth reading. A pod's own file, beside its logs, repeats its namespace's list. */
export function worthImporting<T>(files: readonly T[], pathOf: (file: T) => string): T[] {
  const paths = new Set(files.map(pathOf));
  const isRepeated = (path: string): boolean => paths.has(`${SINGLE_POD.exec(path)?.[1]}/core/pods.yaml`);
  return files.filter((file) => isWorthImporting(pathOf(file)) && !isRepeated(pathOf(file)));
}

export function isInMustGather(path: string): boolean {
  return IN_MUST_GATHER.test(path);
}

const BULK_OF_ANY = 'managedFields|images';
const BULK_OF_PODS = `${BULK_OF_ANY}|env|envFrom|volumeMounts|securityContext|livenessProbe|lifecycle|exec|httpGet|projected|configMap|secret|lastState`;

/** Empties each block of YAML under one of these keys. */
function withoutBlocks(text: string, keys: string): string {
  const block = new RegExp(
    String.raw`^( *)(?:- (${keys}):\n(?:\1  [ -].*\n|\n)+|(${keys}):\n(?:\1(?: |- ).*\n|\n)+)`,
    'gm',
  );
  return text.replace(block, (_, indent: string, first?: string) => (first ? `${indent}- ${first}: null\n` : ''));
}

/** A must-gather's file without its bulk, which is most of it. This comes before the size limit, and before the slow parser. */
export function withoutBulk(path: string, text: string): string {
  if (!isInMustGather(path)) return text;
  if (!/\/pods[/.]/.test(path)) return withoutBlocks(text, BULK_OF_ANY);
  // Only a pod that can end has its command read.
  const keysOf = (pod: string): string =>
    /^ {2,4}restartPolicy: Always$/m.test(pod) ? `${BULK_OF_PODS}|command|args` : BULK_OF_PODS;
  return text
    .split(/^(?=- )/m)
    .map((pod) => withoutBlocks(pod, keysOf(pod)))
    .join('');
}
