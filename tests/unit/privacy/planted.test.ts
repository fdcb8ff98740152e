import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { importSources } from '../../../src/import/import';
import { scrub } from '../../../src/import/scrub/scrub';
import { readManifests } from '../../../src/shell/manifests';
import { toYaml } from '../../../src/shell/serialize';
import { clusterObjects } from '../../support/must-gather';
import { fixture } from '../../support/play';
import { seeded } from '../../support/seeded';

const of = (letters: string, length: number) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...letters), minLength: length, maxLength: length + 8 }));
const ALPHANUMERIC = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789';
const WORDS = ['sunshine', 'dragon', 'monkey', 'horse', 'battery', 'staple', 'quince', 'letmein', 'winter', 'purple'];
const words = fc.shuffledSubarray(WORDS, { minLength: 3, maxLength: 4 });

const secret = fc.oneof(
  fc.constantFrom(...WORDS),
  words.map((some) => some.join(' ')),
  words.map((some) => some.join('-')),
  of(ALPHANUMERIC, 12),
  of(ALPHANUMERIC, 20).map((text) => `sha256~${text}`),
  of(ALPHANUMERIC, 20).map((text) => btoa(`[default]\n${text}?>`)),
  of(ALPHANUMERIC, 8).map((text) => `https://${text}@proxy.lark.dev:3128/`),
  of(ALPHANUMERIC, 8).map((text) => `${text}@lark.dev`),
  of(ALPHANUMERIC, 6).map((text) => `${text}%!^${text.toLowerCase()}`),
  of('0123456789abcdef', 32),
  of('12345678', 12).map((digits) => `arn:aws:iam::${digits.slice(0, 12)}:role/quince`),
  of('12345678', 7),
  of('жщфыю', 6),
  fc.noBias(fc.uuid({ version: 4 })),
);

/** Not even a part of it may be left. */
function expectGone(planted: string[], scenario: object) {
  const parts = planted.flatMap((text) => text.match(/[\p{L}\d]{6,}/gu) ?? []).filter((part) => part !== 'sha256');
  const text = JSON.stringify(scenario);
  const left = [...planted, ...parts].map((part) => text.indexOf(part)).filter((at) => at >= 0);
  expect(left.map((at) => text.slice(Math.max(0, at - 80), at + 30))).toEqual([]);
}

const DUMPS: any[][] = [
  ...readdirSync(new URL('../../fixtures/samples', import.meta.url))
    .filter((name) => /\.(yaml|json)$/.test(name) && !name.startsWith('13'))
    .map((name) => readManifests(fixture(`samples/${name}`)).map(({ value }) => value)),
  clusterObjects(3, 1).filter(({ metadata }) => /^(router|prometheus|unpack)/.test(metadata.name)),
];

/** What the simulation reads, put coarsely, and apart from the scrubber's own list. */
const READ =
  /(metadata|Ref|Secret|References|ontainers|volumes|preDrain|Template)\.(name|namespace|uid|generateName|finalizers|owner)$|[sS]elector|nodeLabels|taints|tolerations|resources|capacity|allocatable|\.io\/|-hash$|(apiVersion|apiGroup|kind|clusterName|infraID|nodeName|ClassName|SecretName|instanceType|vmSize|machineType|region|location|[zZ]one|failureDomain|topologyKey|delayAfter\w+|Time|[tT]imeout|Timestamp|Threshold|[vV]ersion)$/;

/** Each way to put a text into an object: over a text that it has, or in a new field, label, annotation or key. */
function plantersIn(value: any, path: string): ((text: string) => void)[] {
  if (typeof value !== 'object' || value === null || READ.test(path)) return [];
  const inner = Object.keys(value).flatMap((key) => {
    const place = Array.isArray(value) ? path : `${path}.${key}`;
    if (typeof value[key] !== 'string') return plantersIn(value[key], place);
    return READ.test(place) ? [] : [(text: string) => void (value[key] = text)];
  });
  if (Array.isArray(value)) return inner;
  const add = (more: (text: string) => object) => (text: string) => void Object.assign(value, more(text));
  const inMetadata = ['labels', 'annotations'].flatMap((map) => [
    add((text) => ({ [map]: { ...value[map], 'app.kubernetes.io/part-of': text } })),
    add((text) => ({ [map]: { ...value[map], [`lark.dev/${text}`]: 'true' } })),
  ]);
  return [
    ...inner,
    add((text) => ({ userData: `#cloud-config\npassword: ${text}\n` })),
    // A line that begins with a URL is prose, and ends a pasted manifest.
    add((text) => ({ [path ? text : text.replace('https://', '').replace(':', '.')]: 'x' })),
    ...(path.endsWith('metadata') ? inMetadata : []),
  ];
}

const plants = fc.array(fc.tuple(fc.noBias(fc.nat()), secret), { minLength: 6, maxLength: 10 });

function plantedDump(dump: number, where: [number, string][], asJson: boolean) {
  const items = JSON.parse(JSON.stringify(DUMPS[dump % DUMPS.length]));
  const planters = items.flatMap((item) => plantersIn(item, ''));
  for (const [place, text] of where) planters[place % planters.length]!(text);
  return asJson ? JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2) : items.map(toYaml).join('---\n');
}

const SET = 'machineset.m demo-worker-us-east-2a';
const heredoc = (opening: string, body: string) => `${opening}\n${body}\nEOF`;
const pod = (container: string) =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: probe\nspec:\n  containers:\n  - name: main\n    ${container}`;

const COMMANDS: ((text: string) => string)[] = [
  (text) => `export AWS_B64ENCODED_CREDENTIALS='${text}'`,
  (text) => `PW="${text}"; oc annotate ${SET} note="$PW" --overwrite`,
  (text) =>
    `A='${text}'; B=$(echo "$A" | base64); oc patch ${SET} --type merge -p "{\\"metadata\\":{\\"annotations\\":{\\"a\\":\\"$B\\"}}}"`,
  (text) => `oc get machines \\\n  --token '${text}' \\\n  -o wide`,
  (text) => `oc --token='${text}' --server=https://api.lark.dev get nodes`,
  (text) => `oc get nodes # ${text}`,
  (text) => `oc label ${SET} owner='${text}' --overwrite`,
  (text) => `oc annotate ${SET} 'lark.dev/${text}=true'`,
  (text) => `oc annotate machine --all machine.openshift.io/delete-machine='${text}'`,
  (text) =>
    `oc patch ${SET} --type merge -p '{"spec":{"template":{"spec":{"providerSpec":{"value":{"userData":"${text}"}}}}}}'`,
  (text) => `oc patch ${SET} --type=json -p='[{"op":"add","path":"/metadata/annotations/a","value":"${text}"}]'`,
  (text) => `oc create configmap settings --from-literal=url='${text}' --from-literal '${text}=1'`,
  (text) => `oc create secret generic cloud --from-literal="key=${text}"`,
  (text) => `oc create job once --image='${text}' -- sh -c 'login ${text}; sleep 60'`,
  (text) => `oc set env deploy/web URL='${text}'`,
  (text) => `oc process -f template.yaml -p KEY='${text}'`,
  (text) => `oc process -f template.yaml KEY='${text}' -l owner='${text}'`,
  (text) => `${heredoc('cat > values <<EOF', `# ${text}\nKEY="${text}"`)}\noc process web --param-file values`,
  (text) =>
    heredoc(
      'oc process -f - <<EOF',
      `kind: Template\nparameters:\n- {name: A, value: "${text}", description: "${text}"}\n- {name: B, from: "${text}[a-z]{5}"}`,
    ),
  (text) => `oc run once --image='${text}' --env 'PW=${text}' --annotations='a=${text}' -l 'a=b,owner=${text}'`,
  (text) => `oc run once --image=busybox login '${text}' -- --password '${text}'`,
  (text) => `PAIR='PW=${text}'; oc run once --image=busybox --env "$PAIR"`,
  (text) => `oc run once --image=busybox --overrides='{"spec":{"containers":[{"env":[{"value":"${text}"}]}]}}'`,
  (text) => `oc whoami --as '${text}'`,
  (text) => `echo '${text}' | base64 > encoded`,
  (text) => `printf '%s\\n' "${text}" >> notes; cat notes | wc -l`,
  (text) => `for key in '${text}' b; do oc annotate ${SET} a="$key" --overwrite; done`,
  (text) => `note() { oc annotate ${SET} a="$1" --overwrite; }; note '${text}'`,
  (text) => `echo "\${UNSET:-${text}}"`,
  (text) => `HTTPS_PROXY='${text}' oc get nodes`,
  (text) => `curl -H 'Authorization: ${text}' https://api.lark.dev | jq . ; oc get nodes`,
  (text) => `bash -c "oc annotate ${SET} b='${text}' --overwrite"`,
  (text) => `oc get ${SET} -o json | jq '.metadata.annotations.a = "${text}"' | oc apply -f -`,
  (text) => `oc get ${SET} -o json | jq --arg v '${text}' '.metadata.annotations.a = $v' | oc apply -f -`,
  (text) => `oc get ${SET} -o yaml | sed 's|CHANGEME|${text}|' | oc apply -f -`,
  (text) => `sed -i "s|password: .*|password: ${text}|" values.yaml`,
  (text) => `hypershift install --oidc-storage-provider-s3-bucket-name '${text}'`,
  (text) => `sim autoscaler --cloud-config='${text}'`,
  (text) => heredoc('cat > credentials <<EOF', `[default]\naws_secret_access_key = ${text}`),
  (text) => heredoc("oc apply -f - <<'EOF'", pod(`env:\n    - name: DB\n      value: "${text}"`)),
  (text) => heredoc('cat <<EOF | oc create -f -', pod(`args: ["--password=${text}"] # ${text}`)),
  (text) => heredoc('cat <<EOF | oc create -f -', pod(`command:\n    - |\n      login ${text}\n      sleep 5`)),
  (text) => heredoc('cat <<EOF | oc create -f -', pod(`env: [{name: DB, value: "${text}"\n\tbroken: [`)),
  (text) => `oc annotate ${SET} a='${text}' )`,
];

const commandsFor = (where: [number, string][]) =>
  where.map(([place, text]) => COMMANDS[place % COMMANDS.length]!(text));
const secretsOf = (where: [number, string][]) => where.map(([, text]) => text);

test('a secret at an unread place of a dump is not in the imported scenario', () =>
  fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), plants, fc.boolean(), async (dump, where, asJson) => {
      const { scenario } = await importSources([{ name: 'dump', text: plantedDump(dump, where, asJson) }]);
      expectGone(secretsOf(where), scenario);
    }),
    { ...seeded(13, 12), endOnFailure: true },
  ));

test('a secret at an unread place of a transcript is not in the imported scenario', () =>
  fc.assert(
    fc.asyncProperty(plants, async (where) => {
      const typed = commandsFor(where).map((command) => `[kim@lark ~]$ ${command.replaceAll('\n', '\n> ')}\n`);
      const text = `${typed.join('')}The password is ${where[0]![1]}.\n$ oc scale ${SET} --replicas 2\n`;
      expectGone(secretsOf(where), (await importSources([{ name: 'ticket', text }])).scenario);
    }),
    { ...seeded(13, 12), endOnFailure: true },
  ));

test('nor are common words, wherever a command has them', async () => {
  const secret = 'horse battery purple';
  const text = COMMANDS.map((command) => `$ ${command(secret)}\n`).join('');
  expectGone([secret], (await importSources([{ name: 'ticket', text }])).scenario);
});

// Without an import's trial runs, many more cases fit into the same time.
test('nor does the scrubber alone leave one, and a second scrubbing changes nothing', () =>
  fc.assert(
    fc.property(fc.noBias(fc.nat()), plants, plants, fc.boolean(), (dump, inDump, inCommands, asJson) => {
      const steps = ['sim load -f dump', ...commandsFor(inCommands)].map((run) => ({ run }));
      const { scenario } = scrub({ format: 1, files: { dump: plantedDump(dump, inDump, asJson) }, steps });
      expectGone(secretsOf([...inDump, ...inCommands]), scenario);
      expect(scrub(scenario).scenario).toEqual(scenario);
    }),
    { ...seeded(13, 40), endOnFailure: true },
  ));
