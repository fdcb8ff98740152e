import { playOk } from '../../support/play';

export const MACHINES = 'oc get machine -l cluster.x-k8s.io/control-plane';
export const HEALTH_CHECK = 'sim new healthcheck wren --timeout 1m | oc create -f -';
export const patch = (spec) => `oc patch kcp wren --type merge -p '${JSON.stringify({ spec })}'`;
export const says = (command, words) =>
  `out=$(${command} 2>&1 || true); grep -qF -- "${words}" <<< "$out" || { echo "$out"; false; }`;
export const members = (equals) => ({
  expect: `sim etcd --no-headers | awk '{ print $2 "/" $3 }' | sort | xargs`,
  equals,
});
export const voters = (count) => members(Array(count).fill('voter/true').join(' '));
export const field = (of, path, equals) => ({ expect: `oc get ${of} -o jsonpath='{${path}}'`, equals });
export const reason = (of, type, equals) => field(of, `.status.conditions[?(@.type=="${type}")].reason`, equals);

/** Runs steps on a control plane `wren` that has settled. `nth N` names its Nth oldest Machine. */
export function withPlane(replicas, steps, capi = '1.12', more = {}) {
  const start = [
    `nth() { ${MACHINES} --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }`,
    `sim new controlplane wren --replicas ${replicas} --version v1.33.4 | oc create -f -; sim settle --timeout 1h`,
  ];
  return playOk({ cluster: 'cluster-api', bare: true, versions: { capi }, steps: [...start, ...steps], ...more });
}

/** How many Machines there were after each came or went. */
export function sizesIn({ trace }) {
  let size = 0;
  return trace.writes
    .filter(({ kind, verb }) => kind === 'machines.cluster.x-k8s.io' && verb !== 'update')
    .map(({ verb }) => (size += verb === 'create' ? 1 : -1))
    .join('');
}

export const findingsIn = ({ trace }) => trace.findings.map(({ check }) => check);
