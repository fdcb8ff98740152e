import { TARGET_CONFIG_VERSION } from '../../../api/hypershift/names';
import { readProviderSpec } from '../../../api/machine-api/provider-spec';
import { annotationOf } from '../../../api/object';
import { isMapi, ownerUid, type AnySet } from './objects';

/** What tells one template revision from another. `config` is the part that an in-place upgrade changes. */
export interface Revision {
  template: string;
  config?: string;
}

/** A deployment's set is one revision for life. A bare set has a new one whenever its template changes. */
export function revisionOf(set: AnySet): Revision {
  if (ownerUid(set, 'MachineDeployment')) return { template: set.metadata.uid };
  if (isMapi(set)) {
    const spec = set.spec.template?.spec;
    const { ami, image } = spec?.providerSpec?.value ?? {};
    return { template: JSON.stringify([readProviderSpec(spec).type, ami ?? image]) };
  }
  const spec = set.spec.template?.spec as { infrastructureRef?: { name?: string }; version?: string } | undefined;
  const config = annotationOf(set, TARGET_CONFIG_VERSION);
  const template = spec?.infrastructureRef?.name;
  return config ? { template: template ?? '', config } : { template: `${template} ${spec?.version}` };
}

/** The revisions of one group, in order of appearance. A revision's place is its hue. */
export class Revisions {
  private readonly known: Revision[] = [];

  add(revision: Revision): void {
    if (this.indexOf(revision) < 0) this.known.push(revision);
  }

  /** A machine upgraded in place may pair an old template with a new config: it takes that config's hue. */
  hueOf(revision: Revision): number {
    const exact = this.indexOf(revision);
    return exact >= 0
      ? exact
      : Math.max(
          0,
          this.known.findIndex(({ config }): boolean => config === revision.config),
        );
  }

  private indexOf({ template, config }: Revision): number {
    return this.known.findIndex((other): boolean => other.template === template && other.config === config);
  }
}
