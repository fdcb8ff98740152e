import { clusterAutoscalerProblem, machineAutoscalerProblem } from './api/validation';
import { ApiError } from '../../api/errors';
import type { Kind } from '../../api/kind';
import { ClusterAutoscalers, MachineAutoscalers } from './api/kinds';
import type { KubeObject } from '../../api/object';
import type { Policy } from '../../api/policy';

function webhook<T extends KubeObject>(kind: Kind<T>, problemOf: (object: T) => string | undefined): Policy<T> {
  return {
    kind,
    admit({ object }): undefined {
      const problem = problemOf(object);
      if (problem) throw new ApiError('Forbidden', `admission webhook "${kind.id}" denied the request: ${problem}`);
    },
  };
}

const clusterAutoscalerWebhook = webhook(ClusterAutoscalers, clusterAutoscalerProblem);
const machineAutoscalerWebhook = webhook(MachineAutoscalers, machineAutoscalerProblem);

export const admission: readonly Policy[] = [clusterAutoscalerWebhook, machineAutoscalerWebhook];
