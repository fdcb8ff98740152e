import type { KubeObject, Manifest, StringMap } from '../../../api/object';

// An autoscaler is a Deployment on the main server whose container runs `cluster-autoscaler`. It makes
// no pod. Its Nodes and Pods are on the server that has the Nodes of the Deployment's namespace.

const PROGRAM = 'cluster-autoscaler';

/** The container that runs the autoscaler. */
export interface AutoscalerContainer {
  name: string;
  image?: string;
  command?: string[];
  args?: string[];
  env?: { name: string; value?: string }[];
}

interface AutoscalerDeployment extends KubeObject {
  spec: {
    replicas: number;
    selector: { matchLabels: StringMap };
    template: { metadata: { labels: StringMap }; spec: { containers: AutoscalerContainer[] } };
  };
}

export interface AutoscalerSpec {
  namespace: string;
  name: string;
  /** The real flags, such as `--expander=priority,least-waste`. */
  args: readonly string[];
  /** `CAPI_GROUP` picks the API group; it is Cluster API's by default. */
  env?: StringMap;
  /** 0 stops it. */
  replicas?: number;
}

/** Any change to the result's pod template restarts that autoscaler, and erases its memory. */
export function autoscalerDeployment(spec: AutoscalerSpec): Manifest<AutoscalerDeployment> {
  const { namespace, name, args, env = {}, replicas = 1 } = spec;
  const labels = { 'k8s-app': PROGRAM, app: name };
  const container: AutoscalerContainer = { name: PROGRAM, image: PROGRAM, command: [PROGRAM], args: [...args] };
  const variables = Object.entries(env).map(([key, value]): { name: string; value: string } => ({ name: key, value }));
  if (variables.length > 0) container.env = variables;
  return {
    metadata: { namespace, name, labels },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [container] } },
    },
  };
}

/** Undefined for any other Deployment. A user's own manifest of the autoscaler is recognised too. */
export function autoscalerContainer(deployment: Pick<KubeObject, 'spec'>): AutoscalerContainer | undefined {
  const { spec } = deployment as Partial<AutoscalerDeployment>;
  return spec?.template?.spec?.containers?.find(({ command }) => command?.[0]?.split('/').at(-1) === PROGRAM);
}
