import { playOk } from '../../support/play';

export const SET = 'controlplanemachineset cluster';
export const MASTERS = 'oc get machine.m -l machine.openshift.io/cluster-api-machine-role=master';
export const patch = (spec) => `oc patch ${SET} --type merge -p '${JSON.stringify({ spec })}'`;
export const template = (fields) => ({ template: { machines_v1beta1_machine_openshift_io: fields } });
export const provider = (value) => template({ spec: { providerSpec: { value } } });
export const masters = (field, equals, within?) => ({
  expect: `${MASTERS} -o json | jq -r '[.items[] | (.metadata.name | split("-") | last) + ":" + ${field}] | sort | join(" ")'`,
  equals,
  within,
});
export const phases = (equals, within?) => masters('.status.phase', equals, within);
export const voters = (equals, within?) => ({
  expect: `sim etcd --no-headers | awk '{ print $3 }' | xargs`,
  equals,
  within,
});
export const says = (command, words) => `out=$(${command} 2>&1 || true); grep -q '${words}' <<< "$out"`;
export const condition = (of, type, equals, within?) => ({
  expect: `oc get ${of} -o jsonpath='{.status.conditions[?(@.type=="${type}")].reason}'`,
  equals,
  within,
});
export const ALL_RUN = '0:Running 1:Running 2:Running';
export const play = (steps, more = {}) => playOk({ cluster: 'openshift', settle: '1s', steps, ...more });

export const refuses = (command, words) =>
  `! out=$(${command} 2>&1); grep -qF -- "${words}" <<< "$out" || { echo "$out"; false; }`;
export const nodeOf = (machine) => `$(oc get machine.m ${machine} -o jsonpath={.status.nodeRef.name})`;
/** Makes a master by hand from another's manifest. */
export const clone = (from, name) =>
  `oc get machine.m ${from} -o json | jq '{ apiVersion, kind, metadata: { name: "${name}", labels: .metadata.labels }, spec: { providerSpec: .spec.providerSpec } }' | oc create -f -`;
