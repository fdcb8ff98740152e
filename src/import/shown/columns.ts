// A table that has lost its spacing has lost its blank cells too, so a value finds its column by its form.

export const AGE = /^(?:\d{1,4}[smhdy]){1,2}$/;
export const PHASE =
  /^(?:Provisioning|Provisioned|Running|Deleting|Deleted|Failed|Pending|Unknown|Scaling(?:Up|Down)?|Updating)$/;
export const INSTANCE_TYPE =
  /^(?:[a-z][a-z0-9-]{0,10}\.[a-z0-9][\w-]{1,20}|Standard_\w+|[a-z]\d[a-z]?-(?:standard|high\w+|custom|medium|small)[\w-]*|custom-\d[\d-]*)$/;
export const ZONE = /^(?:[a-z]{2}(?:-[a-z]+)+-\d[a-z]|[a-z]+-[a-z]+\d-[a-z])$/;
export const OBJECT_NAME = /^(?:[a-z][a-z0-9.-]*\/)?[a-z0-9][a-z0-9.-]*$/;
export const COUNT = /^\d+$/;

const TRUTH = /^(?:true|false|unknown)$/i;
const COUNT_OR_TRUTH = /^(?:\d+(?:\/\d+)?|true|false|unknown)$/i;
const AMOUNT = /^(?:\d+%?|N\/A)$/;

export interface ColumnForm {
  form: RegExp;
  /** Never blank. */
  always?: boolean;
}

const FORMS: [headers: string, form: RegExp, always?: boolean][] = [
  ['NAME,NAMESPACE,REF NAME', OBJECT_NAME, true],
  ['CLUSTER', OBJECT_NAME, true],
  ['AGE', /^(?:(?:\d{1,4}[smhdy]){1,2}|<invalid>)$/, true],
  ['DURATION,SINCE', AGE],
  ['DESIRED,CURRENT,REPLICAS,UPDATED,UNAVAILABLE,MIN,MAX,DESIRED NODES,CURRENT NODES', COUNT],
  ['EXPECTEDMACHINES,CURRENTHEALTHY,HEALTHY,ALLOWED DISRUPTIONS,RESTARTS', COUNT],
  ['MAXUNHEALTHY,MIN AVAILABLE,MAX UNAVAILABLE', AMOUNT],
  ['READY,AVAILABLE,UP-TO-DATE,COMPLETIONS', COUNT_OR_TRUTH],
  [
    'AUTOSCALING,AUTOREPAIR,UPDATINGVERSION,UPDATINGCONFIG,PAUSED,PROGRESSING,INITIALIZED,API SERVER AVAILABLE,DEGRADED',
    TRUTH,
  ],
  ['PHASE', PHASE],
  ['STATUS,REF KIND', /^[A-Z][\w,:/]+$/, true],
  ['ROLES', /^[a-z][a-z0-9,-]*$/, true],
  ['TYPE', INSTANCE_TYPE],
  ['REGION', /^(?:[a-z]{2}(?:-[a-z]+)+-\d|[a-z]+-[a-z]+\d|[a-z]{5,20}\d?)$/],
  ['ZONE', new RegExp(`${ZONE.source}|^\\d$`)],
  ['NODE,NODENAME,NODE NAME,MACHINE,KUBECONFIG', /^[a-z0-9]+(?:[.-][a-z0-9]+)+$/],
  ['PROVIDERID,PROVIDER ID,INSTANCEID', /:\/\//],
  [
    'STATE',
    /^(?:running|pending|stopped|stopping|shutting-down|terminated|unknown|creating|updating|succeeded|failed|deleting|active|inactive)$/i,
  ],
  ['PROGRESS', /^(?:Completed|Partial)$/],
  ['VERSION', /^v?\d+\.\d+/],
];

const BY_HEADER = new Map(
  FORMS.flatMap(([headers, form, always]) => headers.split(',').map((header) => [header, { form, always }] as const)),
);
const ANYTHING: ColumnForm = { form: /^\S/, always: true };

/** The headers that hold a space. */
export const LONG_HEADERS = [
  ...[...BY_HEADER.keys()].filter((header) => header.includes(' ')),
  'NOMINATED NODE',
  'READINESS GATES',
  'NODE SELECTOR',
];

/** The columns whose values hold spaces, and which come last. */
export const FREE_TEXT = ['MESSAGE', 'OS-IMAGE'];

export function formOf(header: string, custom: boolean): ColumnForm {
  return (custom && header !== 'NAME' ? undefined : BY_HEADER.get(header)) ?? ANYTHING;
}

const HEADER_OF_PATH: [RegExp, string][] = [
  [/metadata\.name$/, 'NAME'],
  [/(?:instanceType|instance-type|vmSize|machineType)$/, 'TYPE'],
  [/status\.phase$/, 'PHASE'],
  [/spec\.replicas$/, 'DESIRED'],
  [/status\.readyReplicas$/, 'READY'],
  [/nodeRef\.name$/, 'NODE'],
];

/** The usual name of a custom column, so that it is understood whatever the user called it. */
export function usualHeader(header: string, path: string): string {
  return HEADER_OF_PATH.find(([pattern]) => pattern.test(path.replace(/[}'"]+$/, '')))?.[1] ?? header;
}
