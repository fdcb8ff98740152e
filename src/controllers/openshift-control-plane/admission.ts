import { aggregate, ApiError, invalidValue } from '../../api/errors';
import { sameJson, type JsonObject } from '../../api/merge-patch';
import { isDeleting, nameOf } from '../../api/object';
import type { AdmissionRequest, Policy } from '../../api/policy';
import { matches } from '../../api/selector';
import { providerProblems } from '../machine-api/admission';
import { readProviderSpec } from '../machine-api/api/provider-spec';
import { ControlPlaneSets } from './api/kinds';
import { mastersIn } from './api/masters';
import { SET_NAME, TEMPLATE_PATH } from './api/names';
import { domainOf, hasForeignDomains, placements, providerOf, templateOf, zoneOf } from './api/template';
import type { ControlPlaneSet } from './api/types';
import { admittedSpec } from './defaults';
import { CPMS_REFUSES_LATE_ACTIVATION } from './switches';

// openshift/cluster-control-plane-machine-set-operator 85f92f79, pkg/webhooks/controlplanemachineset/webhooks.go.

type Request = AdmissionRequest<ControlPlaneSet>;

const PROVIDER_PATH = `${TEMPLATE_PATH}.spec.providerSpec.value`;

function templateProblems({ object, previous, installation }: Request): string[] {
  const template = templateOf(object);
  const labels = template.metadata?.labels;
  const [value = providerOf(template.spec)] = placements(template).values();
  const spec = admittedSpec(template, value, installation);
  const problems = matches(object.spec.selector, labels)
    ? []
    : [invalidValue(`${TEMPLATE_PATH}.metadata.labels`, labels, 'selector does not match template labels')];
  // A template that a write leaves alone may have been loaded in part.
  if (previous && sameJson(templateOf(previous), template)) return problems;
  if (readProviderSpec(spec, installation.platform).platform === 'azure' && !value.internalLoadBalancer)
    problems.push(
      `${PROVIDER_PATH}.internalLoadBalancer: Required value: internalLoadBalancer is required for control plane machines`,
    );
  // Upstream tries a Machine with a dry run, whose warnings nobody sees.
  return [...problems, ...providerProblems(spec, undefined, { installation, warn: () => undefined })];
}

function domainProblems({ object, view }: Request): string[] {
  const template = templateOf(object);
  const listed = placements(template);
  const used = mastersIn(view).map(({ spec }) => providerOf(spec));
  const zones = (values: readonly JsonObject[]): string => `[${[...new Set(values.map(zoneOf))].join(' ')}]`;
  if (hasForeignDomains(template)) return [];
  if (listed.size === 0) {
    const own = providerOf(template.spec);
    const problem =
      'Failure domain extracted from machine template providerSpec does not match failure domain of all control plane machines';
    return used.every((value) => domainOf(value) === domainOf(own))
      ? []
      : [invalidValue(`${TEMPLATE_PATH}.spec.providerSpec`, zoneOf(own), problem)];
  }
  const domains = used.map(domainOf);
  const unlisted = used.filter((value) => !listed.has(domainOf(value)));
  const unused = [...listed.values()].filter((value) => !domains.includes(domainOf(value)));
  const doubled = used.filter((value, index) => domains.indexOf(domainOf(value)) !== index);
  return [
    unlisted.length > 0 && `control plane machines are using unspecified failure domain(s) ${zones(unlisted)}`,
    unused.length > 0 &&
      doubled.length > 0 &&
      `no control plane machine is using specified failure domain(s) ${zones(unused)}, failure domain(s) ${zones(doubled)} are duplicated within the control plane machines, please correct failure domains to match control plane machines`,
  ].flatMap((problem) => (problem ? [`${TEMPLATE_PATH}.failureDomains: Forbidden: ${problem}`] : []));
}

function creationProblems(request: Request): string[] {
  const { object, view } = request;
  const [{ state, replicas }, masters] = [object.spec, mastersIn(view).length];
  return [
    nameOf(object) !== SET_NAME &&
      invalidValue('metadata.name', nameOf(object), `control plane machine set name must be ${SET_NAME}`),
    state === 'Active' &&
      replicas !== masters &&
      `spec.replicas: Forbidden: control plane machine set replicas (${replicas}) does not match the current number of control plane machines (${masters})`,
    ...domainProblems(request),
  ].filter((problem) => problem !== false);
}

function problemsOf(request: Request): string[] {
  const { object, previous, installation } = request;
  if (!previous) return [...creationProblems(request), ...templateProblems(request)];
  if (
    isDeleting(object) &&
    previous.spec.state !== object.spec.state &&
    installation.profile.switchValue(CPMS_REFUSES_LATE_ACTIVATION)
  )
    return ['spec.state: Forbidden: control plane machine set with deletion timestamp cannot be activated'];
  return previous.spec === object.spec ? [] : templateProblems(request);
}

const WEBHOOK: Policy<ControlPlaneSet> = {
  kind: ControlPlaneSets,
  admit(request): undefined {
    const problems = problemsOf(request);
    if (problems.length === 0) return;
    throw new ApiError(
      'Forbidden',
      `admission webhook "controlplanemachineset.machine.openshift.io" denied the request: ${aggregate(problems)}`,
    );
  },
};

export const admission: readonly Policy[] = [WEBHOOK];
