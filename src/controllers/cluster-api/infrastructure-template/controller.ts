import { MINUTE } from '../../../engine/duration';
import { defineController } from '../../../runtime/controller';
import type { Reconcile } from '../../../runtime/reconcile';
import { infraProviderOf, instanceTypeOf, isInfraTemplateKind } from '../api/infrastructure';
import { Clusters } from '../api/kinds';
import { chart } from './chart';
import { FILLERS, type Work } from './steps';

export default defineController<Work>({
  name: 'capi-infrastructure-template',
  title: 'Machine template controller',
  about: "Writes an instance type's size in its AWS or Azure template, so that an empty group can be scaled up.",
  chart,
  reconciles: isInfraTemplateKind,
  resyncMs: 10 * MINUTE,
  begin(reconcile: Reconcile): Work | undefined {
    const provider = infraProviderOf(reconcile.kind.kind);
    const template = provider && FILLERS[provider.platform] && reconcile.own(provider.templates);
    const type = instanceTypeOf(template?.spec?.template?.spec);
    if (!provider || !template || !type || (template.status?.capacity && template.status.nodeInfo)) return undefined;
    const owner = template.metadata.ownerReferences?.find(({ kind }) => kind === Clusters.kind);
    return {
      template,
      provider,
      type,
      cluster: owner && reconcile.view.get(Clusters, reconcile.namespace, owner.name),
    };
  },
});
