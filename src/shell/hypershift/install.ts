import { ignoring } from '../../api/errors';
import { OPERATOR_CONFIG } from '../../controllers/hypershift/api/names';
import { ConfigMaps, Namespaces } from '../../api/kinds/core';
import { PROVIDER_SETTING, PROVIDERS } from '../../controllers/hypershift';
import type { Verb } from '../command';
import { fail } from '../failure';
import type { Arguments, Flags } from '../flags';
import type { Invocation } from '../invocation';
import { inertFlags } from './inert-flags';
import { managementView } from './management';

// openshift/hypershift 3ee9615567, cmd/install/install.go; the -aws- flags are those of 0b1ba21a59.

const OTHER_TOGGLES =
  'development disable-capi-conversion-webhook disable-capi-migration enable-admin-rbac-generation ' +
  'enable-audit-log-persistence enable-ci-debug-output enable-conversion-webhook enable-cpo-overrides ' +
  'enable-cvo-management-cluster-metrics-access enable-dedicated-request-serving-isolation enable-defaulting-webhook ' +
  'enable-etcd-recovery enable-size-tagging enable-standalone-karpenter-operator enable-uwm-telemetry-remote-write ' +
  'enable-validating-webhook exclude-etcd monitoring-dashboards rhobs-monitoring slos-alerts tech-preview-no-upgrade ' +
  'wait-until-available wait-until-crds-established';

const OTHER_SETTINGS =
  'additional-operator-env-vars additional-trust-bundle aro-hcp-key-vault-users-client-id aws-operator-roles-file ' +
  'aws-private-creds aws-private-region aws-private-role-arn aws-private-secret aws-private-secret-key ' +
  'aws-role-credential-source azure-pls-managed-identity-client-id azure-pls-resource-group azure-pls-subscription-id ' +
  'azure-private-creds azure-private-secret azure-private-secret-key cert-rotation-scale cvo-prometheus-url ' +
  'external-dns-aws-zones-cache-duration external-dns-credentials external-dns-domain-filter ' +
  'external-dns-google-project external-dns-image external-dns-interval external-dns-provider external-dns-role-arn ' +
  'external-dns-secret external-dns-txt-owner-id gcp-project gcp-region hcp-egress-block-cidrs hypershift-image ' +
  'image-pull-policy image-refs install-scope limit-crd-install managed-service metrics-set namespace ' +
  'oidc-storage-provider-s3-bucket-name oidc-storage-provider-s3-credentials oidc-storage-provider-s3-region ' +
  'oidc-storage-provider-s3-role-arn oidc-storage-provider-s3-secret oidc-storage-provider-s3-secret-key ' +
  'platform-monitoring private-platform pull-secret registry-overrides scale-from-zero-aws-secret-key ' +
  'scale-from-zero-secret-key';

const FLAGS: Flags = {
  'scale-from-zero-provider': {
    type: 'string',
    help: `Whom to ask about instance types, if the release has it: ${PROVIDERS.map(({ name }) => name).join(', ')}.`,
  },
  'scale-from-zero-creds': { type: 'string', help: 'A file of credentials for that cloud. Any file will do.' },
  'scale-from-zero-secret': { type: 'string', help: 'A Secret of credentials, instead of a file.' },
  'scale-from-zero-aws-creds': { type: 'string', help: 'The earlier spelling: a file of credentials for AWS.' },
  'scale-from-zero-aws-secret': { type: 'string', help: 'The earlier spelling: a Secret of credentials for AWS.' },
  ...inertFlags(OTHER_TOGGLES, 'boolean'),
  ...inertFlags(OTHER_SETTINGS, 'string'),
};

/** Whether one generation of the flags gives credentials. */
async function hasCredentials(call: Invocation, args: Arguments, prefix: string): Promise<boolean> {
  const [file, secret] = [args.string(`${prefix}-creds`), args.string(`${prefix}-secret`)];
  if (file && secret) fail(`only one of --${prefix}-creds or --${prefix}-secret is supported`);
  // Commands are pasted from reports without the files that they name.
  if (file && !(await call.bash.fs.exists(call.pathOf(file))))
    call.notice(`The credentials file ${file} does not exist. The real installer refuses that; here none is needed.`);
  return Boolean(file || secret);
}

/** The name of the provider that the flags ask for, if they turn scale from zero on. */
async function requestedProvider(call: Invocation, args: Arguments): Promise<string | undefined> {
  const named = args.string('scale-from-zero-provider');
  const earlier = await hasCredentials(call, args, 'scale-from-zero-aws');
  const later = await hasCredentials(call, args, 'scale-from-zero');
  if (earlier && (later || (named ?? 'aws') !== 'aws'))
    fail('the --scale-from-zero-aws-* flags cannot be combined with other credentials or another provider');
  if (earlier) return 'aws';
  if (later) return named || fail('--scale-from-zero-provider is required when using scale-from-zero credentials');
  if (named)
    call.warn('WARNING: --scale-from-zero-provider is set without credentials; scale-from-zero will be disabled');
  return undefined;
}

function checkOffered(call: Invocation, name: string): void {
  const { hostedProfile } = call.world.api.installation;
  const offered = PROVIDERS.filter((provider) => provider.offeredBy(hostedProfile)).map((provider) => provider.name);
  if (offered.includes(name)) return;
  if (offered.length === 0)
    fail(`HyperShift ${hostedProfile.versions.openshift} cannot scale from zero, and has no such flags`);
  const hint = name === 'gcp' ? '. Upstream has none for GCP; the switch gcpScaleFromZero adds a hypothetical one' : '';
  fail(`invalid --scale-from-zero-provider: ${name} (must be one of: [${offered.join(' ')}])${hint}`);
}

export const install: Verb = {
  name: 'install',
  usage: '[--scale-from-zero-provider NAME --scale-from-zero-creds FILE]',
  summary: 'Install the HyperShift operator again, with or without a scale-from-zero provider.',
  flags: FLAGS,
  async run(call, args): Promise<void> {
    if (args.positionals.length > 0) fail(`"${call.name} install ${args.positionals[0]}" is not supported here`);
    managementView(call);
    const provider = await requestedProvider(call, args);
    if (provider) checkOffered(call, provider);
    const client = call.client();
    const config = { metadata: { ...OPERATOR_CONFIG } };
    ignoring('AlreadyExists', () => client.create(Namespaces, { metadata: { name: OPERATOR_CONFIG.namespace } }));
    ignoring('AlreadyExists', () => client.create(ConfigMaps, config));
    client.patch(ConfigMaps, config, { data: { [PROVIDER_SETTING]: provider ?? null } });
    call.print(`applied ConfigMap ${OPERATOR_CONFIG.namespace}/${OPERATOR_CONFIG.name}`);
  },
};
