import { isA } from '../../../api/kind';
import { Deployments } from '../../../api/kinds/workloads';
import { fieldsOf, valueAt } from '../../../api/merge-patch';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { runnersNamed } from '../../sim/controllers';
import {
  refuseWorkload,
  ROLLING_KINDS,
  ROLLOUT_USAGE,
  ROLLOUT_WRITE_FLAGS,
  visitWorkloads,
} from '../rollout/workloads';
import { Writer } from '../writer';

const RESTARTED_AT = 'kubectl.kubernetes.io/restartedAt';

export default {
  name: 'rollout restart',
  usage: ROLLOUT_USAGE,
  summary: "Replace a workload's pods, or restart the controllers of a real Deployment.",
  completes: 'objects',
  flags: ROLLOUT_WRITE_FLAGS,
  run(call, args): Promise<void> {
    const writer = new Writer(call, args);
    const now = call.world.engine.clock.timestamp();
    return visitWorkloads(call, args, {
      workload(target): void {
        if (!ROLLING_KINDS.includes(target.kind.id)) refuseWorkload(target, 'restarting is not supported');
        const { object } = target;
        if (isA(Deployments, object) && object.spec.paused)
          refuseWorkload(target, "can't restart paused deployment (run rollout resume first)");
        if (fieldsOf(valueAt(object, 'spec.template.metadata.annotations'))[RESTARTED_AT] === now)
          fail(
            `failed to create patch for ${object.metadata.name}: if restart has already been triggered within the past second, please wait before attempting to trigger another`,
          );
        const patch = { spec: { template: { metadata: { annotations: { [RESTARTED_AT]: now } } } } };
        const result = writer.send(target, (endpoint) => endpoint.patch(target.object, 'merge', patch));
        writer.done(target, result, 'restarted');
      },
      controllers(name, controllers): void {
        call.willWrite();
        for (const runner of runnersNamed(call, controllers)) runner.restart();
        call.print(`deployment.apps/${name} restarted`);
      },
    });
  },
} satisfies Verb;
