import type { CloudFault } from '../../../cloud/instance';
import type { LaunchRefusal } from '../../../platforms/platform';
import type { Verb } from '../../command';
import { fail, failUnknown } from '../../failure';
import type { Arguments } from '../../flags';
import { FOR_FLAG } from '../controllers';
import { allMachines, bareName } from '../machines';

const STAGES = ['launch', 'join'];
const REASONS: LaunchRefusal[] = ['invalid', 'capacity', 'quota'];
const REFUSALS: Record<LaunchRefusal, string> = { invalid: 'invalid', capacity: 'no capacity', quota: 'over quota' };

function faultOf(args: Arguments): [CloudFault, string] {
  const [stage = ''] = args.limited(1);
  const [type, machine] = [args.string('instance-type'), args.string('machine')];
  if (stage === 'join') {
    if (args.has('reason')) fail('only "sim fail launch" takes --reason');
    return [{ stage, type, machine: machine && bareName(machine) }, 'never joins'];
  }
  if (stage !== 'launch') return failUnknown('stage', stage, STAGES);
  if (machine) fail('only "sim fail join" takes --machine');
  const reason = args.choice('reason', REASONS) ?? 'capacity';
  return [{ stage, type, reason }, REFUSALS[reason]];
}

export default {
  name: 'fail',
  usage: 'launch [--instance-type T] [--reason R] | join [--instance-type T | --machine M]',
  summary: 'Make the cloud refuse to launch instances, or keep their Nodes from appearing.',
  opens: STAGES,
  flags: {
    'instance-type': { type: 'string', help: 'Only instances of this type.' },
    machine: { type: 'string', completes: 'machines', help: "Only this Machine's instance." },
    reason: { type: 'string', choices: REASONS, help: 'Why the cloud refuses; capacity by default.' },
    ...FOR_FLAG,
  },
  run(call, args): void {
    const [fault, effect] = faultOf(args);
    call.willWrite();
    const { cloud, faults } = call.world;
    const machine = fault.stage === 'join' ? fault.machine : undefined;
    // It may be about to be created, so this is no error.
    if (machine && !allMachines(call).some(({ metadata }) => metadata.name === machine))
      call.notice(`sim fail join names Machine ${machine}, which did not exist at the time.`);
    const scope = machine ?? fault.type ?? 'every type';
    faults.add(
      {
        subject: 'cloud',
        slot: `${fault.stage} ${scope}`,
        label: `${scope}: ${effect}`,
        forMs: args.milliseconds('for'),
      },
      () => cloud.addFault(fault),
    );
  },
} satisfies Verb;
