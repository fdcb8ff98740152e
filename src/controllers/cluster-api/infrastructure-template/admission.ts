import { sameJson } from '../../../api/merge-patch';
import type { Policy } from '../../../api/policy';
import { PLATFORMS } from '../../../platforms';
import { INFRA_PROVIDERS } from '../api/infrastructure';
import { isHosted, webhook } from '../common/webhook';

export const templateWebhooks: readonly Policy[] = Object.values(INFRA_PROVIDERS).map(({ platform, templates }) =>
  webhook(templates, (request) => {
    const { object, previous } = request;
    const edited = previous !== undefined && !sameJson(object.spec?.template?.spec, previous.spec?.template?.spec);
    return [edited && !isHosted(request) && PLATFORMS[platform].clusterApi.immutable];
  }),
);
