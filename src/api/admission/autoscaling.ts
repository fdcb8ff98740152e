import { clusterAutoscalerProblem, machineAutoscalerProblem } from '../autoscaling/validation';
import { ApiError } from '../errors';
import type { Kind } from '../kind';
import { ClusterAutoscalers, MachineAutoscalers } from '../kinds/autoscaling';
import type { KubeObject } from '../object';
import type { Policy } from '../policy';

function webhook<T extends KubeObject>(kind: Kind<T>, problemOf: (object: T) => string | undefined): Policy<T> {
  return {
    kind,
    admit({ object }): undefined {
      const problem = problemOf(object);
      if (problem) throw new ApiError('Forbidden', `admission webhook "${kind.id}" denied the request: ${problem}`);
    },
  };
}

export const clusterAutoscalerWebhook = webhook(ClusterAutoscalers, clusterAutoscalerProblem);
export const machineAutoscalerWebhook = webhook(MachineAutoscalers, machineAutoscalerProblem);
