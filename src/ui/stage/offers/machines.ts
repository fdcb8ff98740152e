import { DELETE_MACHINE_ANNOTATION } from '../../../api/cluster-api/names';
import { MAPI_DELETE_ANNOTATION } from '../../../api/machine-api/names';
import { annotationOf, isDeleting } from '../../../api/object';
import { commandLine } from '../../../shell/typing';
import { DELETE_ANNOTATIONS, deleteFlag } from '../model/machine-marks';
import { isMapi, type AnyMachine } from '../model/objects';
import type { Sight } from '../model/sight';
import { authoritativeOf } from '../model/twins';
import type { Offer } from '../model/types';
import { oc } from './command';

/** The mark goes on the twin that rules, under the key that its API reads. */
export function markOffers(sight: Sight, selected: AnyMachine): Offer[] {
  const machine = authoritativeOf(sight, selected);
  const { name } = machine.metadata;
  if (isDeleting(machine)) return [];
  if (deleteFlag(sight, machine)?.tone === 'plain') {
    const removals = DELETE_ANNOTATIONS.flatMap((key): string[] =>
      annotationOf(machine, key) === undefined ? [] : [`${key}-`],
    );
    return [
      {
        id: 'unmark',
        label: 'Remove mark',
        run: oc('annotate', machine, removals),
        say: `Take the delete mark off ${name}.`,
      },
    ];
  }
  const run = oc('annotate', machine, [
    `${isMapi(machine) ? MAPI_DELETE_ANNOTATION : DELETE_MACHINE_ANNOTATION}=true`,
    '--overwrite',
  ]);
  return [
    { id: 'mark', label: 'Mark for deletion', run, say: `Mark ${name}, so that it goes first when its set shrinks.` },
  ];
}

export function instanceOffers({ badges }: Sight, machine: AnyMachine): Offer[] {
  const { name, namespace = '' } = machine.metadata;
  const state = badges.at(`instance/${machine.spec?.providerID}`, 'state')?.label;
  const run = (verb: string): string => commandLine('sim', 'instance', verb, name, '-n', namespace);
  if (state === 'stopped')
    return [{ id: 'start', label: 'Start instance', run: run('start'), say: `Start the instance of ${name} again.` }];
  const say = `Stop the instance of ${name}, behind the controllers' backs.`;
  return state === 'running' ? [{ id: 'stop', label: 'Stop instance', run: run('stop'), say }] : [];
}
