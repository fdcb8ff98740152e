// What the MachineHealthChecks of both APIs have in common.
import type { Condition } from '../../api/conditions';
import { conditions, openObject } from '../../api/schema';

export interface HealthCheckStatus {
  expectedMachines?: number;
  currentHealthy?: number;
  remediationsAllowed?: number;
  conditions?: Condition[];
}

/** A condition with its timeout as a Go duration, as the Machine API and Cluster API's v1beta1 have it. */
export interface TimedCondition {
  type: string;
  status: string;
  timeout?: string;
}

export interface UnhealthyCondition {
  type: string;
  status: string;
  timeoutSeconds?: number;
}

export const COMMON = { kind: 'MachineHealthCheck', shortNames: ['mhc', 'mhcs'], status: 'subresource' } as const;
export const status = openObject({ conditions });
export const EXPECTED = { header: 'EXPECTEDMACHINES', path: '.status.expectedMachines' };
export const MAX_UNHEALTHY = { header: 'MAXUNHEALTHY', path: '.spec.maxUnhealthy' };
export const HEALTHY = { header: 'CURRENTHEALTHY', path: '.status.currentHealthy' };
