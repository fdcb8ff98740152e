// It has no imports, so that the page can sift a dropped folder before it reads any file.

const WANTED =
  /\/(?:machine\.openshift\.io|(?:infrastructure\.)?cluster\.x-k8s\.io|autoscaling\.openshift\.io|hypershift\.openshift\.io|core\/nodes)[/.]/;

/** Whether a file in a folder is worth reading. A must-gather has gigabytes of logs and of other components' objects. */
export function isWorthImporting(path: string): boolean {
  const inMustGather =
    /(?:^|\/)(?:namespaces|cluster-scoped-resources|host_service_logs|monitoring|etcd_info|static-pods|insights-data)\//.test(
      path,
    );
  return (
    /\.(?:ya?ml|json)$/i.test(path) &&
    (!inMustGather || (WANTED.test(path) && !path.includes('/apiextensions.k8s.io/')))
  );
}
