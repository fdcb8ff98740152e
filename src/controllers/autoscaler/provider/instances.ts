import { isA } from '../../../api/kind';
import { CapiMachines } from '../../cluster-api/api/kinds';
import { MapiMachines } from '../../machine-api/api/kinds';
import { isDeleting } from '../../../api/object';
import { failedMachineField, failedMachineNeedsPhase, providerReportsStatus, tracksPendingMachines } from './switches';
import { isOpenshiftsOwn, type AnyMachine, type Group, type Provider } from './group';

// Autoscaler 1.35, cloudprovider/clusterapi: findScalableResourceProviderIDs and Nodes.

/** A Machine, as the provider shows it to the core. */
export interface Instance {
  id: string;
  machine: string;
  /** The ID is not a provider ID, and so matches no Node. */
  madeUp: boolean;
  status?: 'creating' | 'createError' | 'running' | 'deleting';
}

export function machinesOf({ view }: Pick<Provider, 'view'>, { machineKind, object }: Group): AnyMachine[] {
  return view.select(machineKind, object.metadata.namespace, object.spec?.selector);
}

function hasFailed(provider: Provider, machine: AnyMachine): boolean {
  const { switches } = provider;
  const errorMessage = isA(MapiMachines, machine) ? machine.status?.errorMessage : undefined;
  const failureMessage = isA(CapiMachines, machine) ? machine.status?.deprecated?.v1beta1?.failureMessage : undefined;
  if (errorMessage === undefined && failureMessage === undefined) return false;
  if (switches.switchValue(failedMachineField) === 'errorMessage' || isOpenshiftsOwn(provider, machine))
    return errorMessage !== undefined;
  return (
    failureMessage !== undefined &&
    (machine.status?.phase === 'Failed' || !switches.switchValue(failedMachineNeedsPhase))
  );
}

export function instancesOf(provider: Provider, machines: readonly AnyMachine[]): Instance[] {
  const describe = provider.switches.switchValue(providerReportsStatus) ? withStatus : withoutStatus;
  return machines.map((machine) => describe(provider, machine)).filter((instance) => instance !== undefined);
}

export function sameInstances(these: readonly Instance[], those: readonly Instance[]): boolean {
  const same = (a: Instance, b?: Instance): boolean =>
    a.id === b?.id && a.machine === b.machine && a.status === b.status;
  return these.length === those.length && these.every((instance, index) => same(instance, those[index]));
}

function madeUp({ metadata }: AnyMachine, prefix: string, status?: Instance['status']): Instance {
  return {
    id: `${prefix}-machine-${metadata.namespace}_${metadata.name}`,
    machine: metadata.name,
    madeUp: true,
    status,
  };
}

function real({ metadata, spec }: AnyMachine, status?: Instance['status']): Instance | undefined {
  return spec?.providerID ? { id: spec.providerID, machine: metadata.name, madeUp: false, status } : undefined;
}

function withStatus(provider: Provider, machine: AnyMachine): Instance | undefined {
  const hasNode = machine.status?.nodeRef !== undefined;
  if (hasFailed(provider, machine))
    return madeUp(machine, 'failed', isDeleting(machine) ? 'deleting' : hasNode ? undefined : 'createError');
  if (isDeleting(machine)) return madeUp(machine, 'deleting', 'deleting');
  return hasNode ? real(machine, 'running') : madeUp(machine, 'pending', 'creating');
}

function withoutStatus(provider: Provider, machine: AnyMachine): Instance | undefined {
  if (machine.spec?.providerID) return real(machine);
  if (hasFailed(provider, machine)) return madeUp(machine, 'failed');
  return provider.switches.switchValue(tracksPendingMachines) ? madeUp(machine, 'pending') : undefined;
}
