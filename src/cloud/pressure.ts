import type { Client } from '../api/client';
import { withConditions, type Condition } from '../api/conditions';
import { Nodes, readiness } from '../api/kinds/node';

// Kubernetes, pkg/kubelet/nodestatus/setters.go: the reason and the message with each pressure, and without.
const PRESSURES = {
  'memory-pressure': {
    type: 'MemoryPressure',
    True: ['KubeletHasInsufficientMemory', 'kubelet has insufficient memory available'],
    False: ['KubeletHasSufficientMemory', 'kubelet has sufficient memory available'],
  },
  'disk-pressure': {
    type: 'DiskPressure',
    True: ['KubeletHasDiskPressure', 'kubelet has disk pressure'],
    False: ['KubeletHasNoDiskPressure', 'kubelet has no disk pressure'],
  },
  'pid-pressure': {
    type: 'PIDPressure',
    True: ['KubeletHasInsufficientPID', 'kubelet has insufficient PID available'],
    False: ['KubeletHasSufficientPID', 'kubelet has sufficient PID available'],
  },
} as const;

export type Pressure = keyof typeof PRESSURES;

export const PRESSURE_NAMES: readonly Pressure[] = ['memory-pressure', 'disk-pressure', 'pid-pressure'];

export function pressureCondition(pressure: Pressure, status: 'True' | 'False'): Condition {
  const {
    type,
    [status]: [reason, message],
  } = PRESSURES[pressure];
  return { type, status, reason, message };
}

/** Sets a pressure condition of a Node, if it exists and its kubelet still reports. */
export function reportPressure(client: Client, nodeName: string, pressure: Pressure, status: 'True' | 'False'): void {
  const node = client.view.get(Nodes, undefined, nodeName);
  if (!node || readiness(node) === 'Unknown') return;
  const now = client.api.engine.clock.timestamp();
  client.patchStatus(Nodes, node, {
    conditions: withConditions(node.status?.conditions, [pressureCondition(pressure, status)], now),
  });
}
