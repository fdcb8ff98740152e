import type { InfraMachine, Machine } from '../../../api/cluster-api/types';
import type { Kind } from '../../../api/kind';
import type { Node } from '../../../api/kinds/node';
import type { DrainPlan, Refusal } from '../../kubernetes/drain/plan';
import type { Opened } from '../common/opening';

export interface Work extends Opened<Machine> {
  infraKind: Kind<InfraMachine> | undefined;
  infra: InfraMachine | undefined;
  node?: Node;
  drain?: DrainPlan & { refusals: Refusal[]; evicted: number };
  /** The reason and message of the Deleting condition. */
  stage?: { reason: string; message?: string };
}
