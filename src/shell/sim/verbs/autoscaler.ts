import { autoscalerDeployment } from '../../../controllers/autoscaler/api/deployment';
import { Deployments } from '../../../api/kinds/workloads';
import { MAPI_GROUP, MAPI_NAMESPACE } from '../../../controllers/machine-api/api/names';
import { OPERATOR_DEPLOYMENT, readSettings } from '../../../controllers/autoscaler';
import { required } from '../../../engine/required';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { OWN_AUTOSCALER } from '../../generate/autoscaler';

const { namespace: NAMESPACE, name: NAME } = OWN_AUTOSCALER;
const VARIABLES = ['CAPI_GROUP', 'CAPI_SCALE_ZERO_DEFAULT_ARCH'];

export default {
  name: 'autoscaler',
  usage: '[FLAGS]',
  summary: 'Start or restart the cluster autoscaler with its real flags. CAPI_GROUP picks the API group.',
  flags: 'raw',
  run(call, { positionals }): void {
    const given = VARIABLES.map((name): [string, string] => [name, call.variable(name) ?? '']);
    const env = Object.fromEntries(given.filter(([, value]) => value !== ''));
    const manifest = autoscalerDeployment({ namespace: NAMESPACE, name: NAME, args: positionals, env });
    const { template } = manifest.spec;
    const settings = readSettings(required(template.spec.containers[0]), call.world.api.installation.profile);
    if (settings.error !== undefined) fail(settings.error);
    const { apiGroup } = settings.options;
    const client = call.client();
    if (apiGroup === MAPI_GROUP && client.view.get(Deployments, MAPI_NAMESPACE, OPERATOR_DEPLOYMENT)) {
      fail(
        'the operator already runs an autoscaler for the Machine API. Edit or delete the ClusterAutoscaler instead.',
      );
    }
    if (apiGroup !== MAPI_GROUP && call.world.cluster.machineGroup === MAPI_GROUP) {
      call.notice(`This autoscaler sees only ${apiGroup}. For Machine API sets, set CAPI_GROUP=${MAPI_GROUP}.`);
    }
    const running = client.view.get(Deployments, NAMESPACE, NAME);
    if (running) {
      // A changed template restarts it, even with the same flags.
      const annotations = { 'machine-playground/restart': String(running.metadata.generation) };
      client.patch(Deployments, running, {
        spec: { replicas: 1, template: { ...template, metadata: { annotations } } },
      });
    } else client.create(Deployments, manifest);
    call.print(`autoscaler ${running ? 'restarted' : 'started'} for ${apiGroup}`);
  },
} satisfies Verb;
