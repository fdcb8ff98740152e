import { invalid } from '../../../api/errors';
import type { Kind } from '../../../api/kind';
import { annotationOf, type KubeObject } from '../../../api/object';
import type { AdmissionRequest, Policy } from '../../../api/policy';
import { SKIP_PREFLIGHT_ANNOTATION } from '../api/names';

export type Problems<T extends KubeObject> = (request: AdmissionRequest<T>) => (string | false | undefined)[];

/** HyperShift runs Cluster API and its providers without their webhooks. */
export function isHosted<T extends KubeObject>({ profile, installation }: AdmissionRequest<T>): boolean {
  return profile !== installation.profile;
}

/** A validating webhook. It lets through a write that leaves alone the spec, and the one annotation that is checked. */
export function webhook<T extends KubeObject>(kind: Kind<T>, problemsOf: Problems<T>): Policy<T> {
  return {
    kind,
    admit(request): undefined {
      const { object, previous } = request;
      const [skips, skipped] = [object, previous].map((one) => annotationOf(one, SKIP_PREFLIGHT_ANNOTATION));
      if (previous && object.spec === previous.spec && skips === skipped) return;
      const problems = problemsOf(request).filter((problem) => typeof problem === 'string');
      if (problems.length > 0) throw invalid(kind, object.metadata.name, problems);
    },
  };
}
