/** A field and its value, in a part of an object's YAML, JSON or description. */
export interface Fact {
  key: string;
  value: string;
}

const PAIR =
  /(?<=^|[\s{,])["']?([A-Za-z][\w./-]{0,200})["']?:[ \t]+(?:"((?:[^"\\\n]|\\.){0,500})"|'([^'\n]{0,500})'|([^\s,{}[\]"'|>-][^\s,{}]{0,500}(?<!:)|-\d+)(?=[\s,}]|$))/gm;
const TRUTH = /^(?:True|False|Unknown)$/;

/** `oc describe` prints `deletePolicy` as `Delete Policy`. */
function undescribed(text: string): string {
  return text.replace(
    /^([ \t]*)([A-Z][A-Za-z]*(?: [A-Za-z]+){0,4}):(?= {2}| \S+$)/gm,
    (_, margin: string, words: string) =>
      `${margin}${words.charAt(0).toLowerCase()}${words.slice(1).replaceAll(' ', '')}:`,
  );
}

/** Each field that has a plain value, in order. Nesting is ignored, since tickets lose it. A condition is one fact. */
export function factsIn(text: string): Fact[] {
  const pairs = [...undescribed(text.replace(/[“”]/g, '"')).matchAll(PAIR)].map(([, key = '', ...values]) => ({
    key,
    value: values.find((value) => value !== undefined) ?? '',
  }));
  const facts: Fact[] = [];
  for (const pair of pairs) {
    const last = facts.at(-1);
    const [status, type] = pair.key === 'type' ? [last, pair] : [pair, last];
    if (status?.key === 'status' && TRUTH.test(status.value) && type?.key === 'type')
      facts[facts.length - 1] = { key: `condition ${type.value}`, value: status.value };
    else facts.push(pair);
  }
  return facts;
}

/** The fields that say which machines exist and how they fare. Others are compared only in a short excerpt. */
export const TELLING =
  /^(?:condition \w+|phase|(?:ready|available|updated|unavailable|upToDate|min|max)?[rR]eplicas|deletePolicy|instanceType|vmSize|machineType|authoritativeAPI|upgradeType|max(?:Surge|Unavailable|Unhealthy)|min|max|currentHealthy|expectedMachines|remediationsAllowed|errorReason|deletionTimestamp|\S+\/(?:delete-machine|paused|cluster-api-autoscaler-node-group-m\w+-size))$/;

/** They differ from one cluster to the next. */
export const INCIDENTAL =
  /^(?:apiVersion|kind|name|namespace|uid|id|resourceVersion|generateName|\w*[gG]eneration|\w*[mM]essage|reason|severity|status|type|address|clusterName|controller|blockOwnerDeletion|\w*[sS]elector|\S+\/(?:cluster-api-cluster|cluster-name))$/;
