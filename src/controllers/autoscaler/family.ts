import { ClusterAutoscalers, MachineAutoscalers } from './api/kinds';
import { autoscalerContainer } from './api/deployment';
import { CLUSTER_NAME_LABEL } from '../cluster-api/api/names';
import { MAIN_SERVER } from '../../api/key';
import { Deployments } from '../../api/kinds/workloads';
import { labelOf } from '../../api/object';
import { matches } from '../../api/selector';
import { MINUTE, parseGoDuration } from '../../engine/duration';
import type { Autoscaler, Family } from '../../model/family';
import type { Group } from '../../model/group';
import type { Objects } from '../../model/resource';
import type { Controller } from '../../runtime/controller';
import { perGroupOptions } from './provider/switches';
import { admission } from './admission';
import { readSettings } from './flags';
import type { DiscoverySpec } from './options';

function selects({ namespace, clusterName, labels }: DiscoverySpec, { object }: Group): boolean {
  return (
    (!namespace || namespace === object.metadata.namespace) &&
    (!clusterName || clusterName === labelOf(object, CLUSTER_NAME_LABEL)) &&
    matches({ matchLabels: labels }, object.metadata.labels)
  );
}

function ownDeadlineMs({ kind, object }: Group): number | undefined {
  const wanted = `${kind.group}/autoscaling-options-maxnodeprovisiontime`;
  const given = Object.entries(object.metadata.annotations ?? {}).find(([key]) => key.toLowerCase() === wanted);
  return parseGoDuration(given?.[1] ?? '');
}

/** Only the flags are read as the autoscaler reads them. Its discovery is what the checks watch, so that is not used. */
function autoscalers({ api, snapshot }: Objects): Autoscaler[] {
  const { profile } = api.installation;
  return snapshot
    .view(MAIN_SERVER)
    .list(Deployments)
    .flatMap((deployment): Autoscaler[] => {
      const container = deployment.spec.replicas === 0 ? undefined : autoscalerContainer(deployment);
      const settings = container && readSettings(container, profile);
      if (!settings || settings.error !== undefined) return [];
      const { apiGroup, discovery, scanMs, priorityCutoff, provisionMs } = settings.options;
      return [
        {
          nodeServer: api.nodeServerOf(deployment.metadata.namespace),
          scanMs,
          priorityCutoff,
          watches: (group) =>
            group.kind.group === apiGroup && (discovery.length === 0 || discovery.some((spec) => selects(spec, group))),
          provisionDeadlineMs(group) {
            const own = ownDeadlineMs(group);
            return own !== undefined && profile.switchValue(perGroupOptions) ? own : provisionMs;
          },
        },
      ];
    });
}

const autoscaler: Family = {
  name: 'autoscaler',
  kinds: [ClusterAutoscalers, MachineAutoscalers],
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  autoscalers,
  // It backs off a group, or puts off its next look at a Node.
  backoffMs: 5 * MINUTE,
};

export default autoscaler;
