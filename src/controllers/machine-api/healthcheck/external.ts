import { ignoring } from '../../../api/errors';
import { keyOf } from '../../../api/key';
import type { Kind } from '../../../api/kind';
import { fieldsOf, valueAt } from '../../../api/merge-patch';
import { annotationOf, groupOf, isDeleting, nameOf, ownerReference, type KubeObject } from '../../../api/object';
import { required } from '../../../engine/required';
import type { Reconcile } from '../../../runtime/reconcile';
import { targetFacts } from '../../health/survey';
import { MapiMachines } from '../api/kinds';
import { HANDED_OVER, NO_TEMPLATE, REQUEST_DELETED } from './rules';
import type { Work } from './work';

// The two ways to have another operator repair a Machine, instead of deleting it. No such operator runs here.

const STRATEGY_ANNOTATION = 'machine.openshift.io/remediation-strategy';
const EXTERNAL_ANNOTATION = 'host.metal3.io/external-remediation';

function templateOf({ check: { spec } }: Work, reconcile: Reconcile): KubeObject | undefined {
  const { apiVersion = '', kind = '', name = '' } = spec.remediationTemplate ?? {};
  const templates = reconcile.catalog.find(groupOf(apiVersion), kind);
  return templates && reconcile.view.get(templates, reconcile.namespace, name);
}

/** A `FooTemplate` makes a `Foo`, whose CRD came with the template's. */
function requestKind({ apiVersion, kind }: KubeObject, { catalog }: Reconcile): Kind {
  return catalog.ensure({ apiVersion, kind: kind.replace(/Template$/, '') });
}

function requestFor(machine: KubeObject, work: Work, reconcile: Reconcile): KubeObject | undefined {
  const template = templateOf(work, reconcile);
  return template && reconcile.view.get(requestKind(template, reconcile), reconcile.namespace, nameOf(machine));
}

/** cleanEMR: the requests of Machines that are healthy again. */
export function obsoleteRequests(work: Work, reconcile: Reconcile): KubeObject[] {
  if (!work.check.spec.remediationTemplate) return [];
  return work.targets
    .flatMap(({ health, machine }) => (health === 'healthy' && requestFor(machine, work, reconcile)) || [])
    .filter((request) => !isDeleting(request));
}

function handOver(work: Work, reconcile: Reconcile, means: string): KubeObject {
  const target = required(work.unhealthy.shift());
  const about = [keyOf(MapiMachines, target.machine)];
  reconcile.note(HANDED_OVER, { ...targetFacts(target, reconcile), means }, { about });
  reconcile.notice(
    `Nothing here acts on ${means}, so a Machine that health check ${reconcile.name} finds unhealthy stays.`,
  );
  return target.machine;
}

export const externalGuards = {
  templateMissing: (work: Work, reconcile: Reconcile): boolean =>
    work.check.spec.remediationTemplate !== undefined && !templateOf(work, reconcile),
  hasTemplate: ({ check }: Work): boolean => check.spec.remediationTemplate !== undefined,
  externalStrategy: ({ check, unhealthy: [next] }: Work): boolean =>
    annotationOf(check, STRATEGY_ANNOTATION) === 'external-baremetal' && next?.machine.status?.phase !== 'Failed',
  requestObsolete: ({ obsolete }: Work): boolean => obsolete.length > 0,
};

export const externalActions = {
  missTemplate(work: Work, reconcile: Reconcile): void {
    const target = required(work.unhealthy.shift());
    const { kind, name } = work.check.spec.remediationTemplate ?? {};
    const facts = { ...targetFacts(target, reconcile), template: `${kind} ${name}` };
    reconcile.note(NO_TEMPLATE, facts, { about: [keyOf(MapiMachines, target.machine)] });
    reconcile.error = new Error(`error retrieving remediation template ${kind} "${name}": not found`);
  },
  createRequest(work: Work, reconcile: Reconcile): void {
    const template = required(templateOf(work, reconcile));
    const kind = requestKind(template, reconcile);
    const machine = handOver(work, reconcile, `a ${kind.kind}`);
    if (requestFor(machine, work, reconcile)) return;
    const metadata = {
      name: nameOf(machine),
      namespace: reconcile.namespace,
      ownerReferences: [ownerReference(machine)],
    };
    const request = { metadata, spec: fieldsOf(valueAt(template, 'spec.template.spec')) };
    reconcile.write((client) => ignoring('AlreadyExists', () => client.create(kind, request)));
  },
  annotateMachine(work: Work, reconcile: Reconcile): void {
    const machine = handOver(work, reconcile, `the annotation ${EXTERNAL_ANNOTATION}`);
    if (annotationOf(machine, EXTERNAL_ANNOTATION) !== undefined) return;
    const patch = { metadata: { annotations: { [EXTERNAL_ANNOTATION]: '' } } };
    reconcile.write((client) => client.patch(MapiMachines, machine, patch));
  },
  deleteRequest({ obsolete }: Work, reconcile: Reconcile): void {
    const request = required(obsolete.shift());
    reconcile.note(REQUEST_DELETED, { machine: nameOf(request), kind: request.kind });
    reconcile.write((client) => ignoring('NotFound', () => client.delete(reconcile.catalog.ensure(request), request)));
  },
};
