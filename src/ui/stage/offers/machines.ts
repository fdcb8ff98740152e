import { isTrue } from '../../../api/conditions';
import { readiness } from '../../../api/kinds/node';
import { PRESSURE_NAMES, pressureCondition } from '../../../cloud/pressure';
import { Machine } from '../../../model/machine';
import { commandLine } from '../../../shell/typing';
import type { Frame } from '../model/frame';
import type { Offer } from '../model/types';
import { oc } from './command';

/** The mark goes on the authoritative half of a pair, under the key that its API reads. */
export function markOffers({ model }: Frame, selected: Machine): Offer[] {
  const mirror = model.authorityOf(selected) === 'paused' && model.mirrorOf(selected);
  const machine = mirror instanceof Machine ? mirror : selected;
  const { name, deleting, deleteAnnotation } = machine;
  if (deleting || !deleteAnnotation) return [];
  const marks = model.deleteMarksOn(machine);
  if (marks.some((key) => machine.honours(key))) {
    const run = oc(
      'annotate',
      machine,
      marks.map((key) => `${key}-`),
    );
    return [{ id: 'unmark', label: 'Remove mark', run, say: `Take the delete mark off ${name}.` }];
  }
  const run = oc('annotate', machine, [`${deleteAnnotation.key}=true`, '--overwrite']);
  return [
    { id: 'mark', label: 'Mark for deletion', run, say: `Mark ${name}, so that it goes first when its set shrinks.` },
  ];
}

export function instanceOffers({ badges }: Frame, { object, providerId }: Machine): Offer[] {
  const { name, namespace = '' } = object.metadata;
  const state = badges.at(`instance/${providerId}`, 'state')?.label;
  const run = (verb: string): string => commandLine('sim', 'instance', verb, name, '-n', namespace);
  if (state === 'stopped')
    return [{ id: 'start', label: 'Start instance', run: run('start'), say: `Start the instance of ${name} again.` }];
  const say = `Stop the instance of ${name}, behind the controllers' backs.`;
  return state === 'running' ? [{ id: 'stop', label: 'Stop instance', run: run('stop'), say }] : [];
}

export function pressureOffers({ node, object }: Machine): Offer[] {
  if (!node || readiness(node) !== 'True') return [];
  const { name, namespace = '' } = object.metadata;
  const run = (state: string): string => commandLine('sim', 'node', name, state, '-n', namespace);
  if (PRESSURE_NAMES.some((pressure) => isTrue(node.status?.conditions, pressureCondition(pressure, 'True').type)))
    return [
      { id: 'relieve', label: 'End pressure', run: run('ready'), say: `End the pressure on the Node of ${name}.` },
    ];
  const say = `Let the Node of ${name} run short of disk, so that it takes no new pods.`;
  return [{ id: 'pressure', label: 'Fill disk', run: run('disk-pressure'), say }];
}
