import { keyOf, type Key } from '../../../api/key';
import { required } from '../../../engine/required';
import { MapiMachines } from '../../machine-api/api/kinds';
import type { MapiMachine } from '../../machine-api/api/types';
import { DEFAULT_REPLICAS } from '../api/names';
import type { ControlPlaneSet } from '../api/types';
import type { Master, Slot, Survey } from './survey';

export interface Work extends Survey {
  set: ControlPlaneSet;
  /** The Machines whose owner reference it has yet to add or, if it is deleting, to remove. */
  toReown: MapiMachine[];
  /** How many indexes it has come to. The last of those is in hand. */
  visited: number;
  /** How many Machines it has beyond its replicas. */
  surge: number;
  /** What the server itself has for the index in hand. */
  liveMasters: Master[];
  degraded?: { reason: string; message: string };
}

export function desiredOf({ set }: Pick<Work, 'set'>): number {
  return set.spec.replicas ?? DEFAULT_REPLICAS;
}

export function isOnDelete({ set }: Work): boolean {
  return set.spec.strategy?.type === 'OnDelete';
}

export function slotOf({ slots, visited }: Work): Slot {
  return required(slots[visited - 1]);
}

export function mastersOf({ slots }: Survey): Master[] {
  return slots.flatMap(({ masters }) => masters);
}

export function keysOf(masters: readonly Master[]): Key[] {
  return masters.map(({ machine }) => keyOf(MapiMachines, machine));
}
