import type { Api } from '../api/api';
import { withConditions, type Condition } from '../api/conditions';
import { Nodes } from '../api/kinds/node';
import { labelOf, type Origin } from '../api/object';
import type { Rule } from '../engine/rule';
import type { Instance } from './instance';

/** On a spot Machine of the Machine API and on its Node, where it draws the termination handler. */
export const INTERRUPTIBLE_LABEL = 'machine.openshift.io/interruptible-instance';

const TERMINATING: Condition = {
  type: 'Terminating',
  status: 'True',
  reason: 'TerminationRequested',
  message: 'The cloud provider has marked this instance for termination',
};

const TERMINATION_NOTICED: Rule<{ machine: string }> = {
  id: 'cloud/termination-noticed',
  effect: 'acts',
  evidence: 'model',
  say: ({ machine }) =>
    `The cloud is about to take back the spot instance of ${machine}, so its Node turns Terminating.`,
};

export function reportTermination(api: Api, { nodeServer, nodeName, machine }: Instance, { command }: Origin): void {
  const node = api.view(nodeServer).get(Nodes, undefined, nodeName);
  if (!node || labelOf(node, INTERRUPTIBLE_LABEL) === undefined) return;
  const origin: Origin = { actor: 'kubelet', command, note: { rule: TERMINATION_NOTICED, facts: { machine } } };
  const conditions = withConditions(node.status?.conditions, [TERMINATING], api.engine.clock.timestamp());
  api.client(origin, nodeServer).patchStatus(Nodes, node, { conditions });
}
