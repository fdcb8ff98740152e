import type { Rule } from '../../../engine/rule';
import { OPERATOR, upstream } from '../source';

const source = upstream(`${OPERATOR}/nodepool/scale_from_zero.go`, 'setScaleFromZeroAnnotationsOnObject');

type Sized = { child: string; type: string; cpu: number; memoryMiB: number };

function saySized({ child, type, cpu, memoryMiB }: Sized): string {
  return `An empty group has no Node to measure, so it writes on ${child} that one ${type} has ${cpu} CPUs and ${memoryMiB} MiB.`;
}

export const CAPACITY_WRITTEN: Rule<Sized> = {
  id: 'nodepool/capacity-written',
  effect: 'acts',
  source,
  evidence: 'read',
  say: saySized,
};

export const CAPACITY_LEFT_TO_TEMPLATE: Rule<{ child: string; template: string }> = {
  id: 'nodepool/capacity-left-to-template',
  effect: 'reports',
  source,
  evidence: 'read',
  say: ({ child, template }) =>
    `Template ${template} states its own capacity, so it removes the capacity, label and taint annotations from ${child}.`,
};
