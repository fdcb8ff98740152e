import { autoscalerContainer } from '../api/autoscaling/deployment';
import { Deployments } from '../api/kinds/workloads';
import { readSettings } from '../controllers/autoscaler/flags';
import type { Provider } from '../controllers/autoscaler/provider/group';
import type { World } from './world';

/** A running autoscaler, looking at the true state. */
export interface TrueAutoscaler extends Provider {
  nodeServer: string;
}

export function runningAutoscalers({ api }: World): TrueAutoscaler[] {
  const view = api.view();
  const switches = api.installation.profile;
  return view.list(Deployments).flatMap((deployment): TrueAutoscaler[] => {
    const container = deployment.spec.replicas === 0 ? undefined : autoscalerContainer(deployment);
    const settings = container && readSettings(container, switches);
    if (!settings || settings.error !== undefined) return [];
    return [
      {
        view,
        catalog: api.catalog,
        switches,
        options: settings.options,
        nodeServer: api.nodeServerOf(deployment.metadata.namespace),
      },
    ];
  });
}
