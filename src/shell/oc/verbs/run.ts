import { applyPatch } from '../../../api/rest/patches';
import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt, type Arguments } from '../../flags';
import { CREATE_FLAGS, createGenerated } from '../creation';
import { isVariableName, parseLabels } from '../pairs';
import { PATCH_TYPES } from '../writer';

// k8s.io/kubectl v0.34, pkg/cmd/run/run.go, and BasicPod in pkg/generate/versioned/run.go.

const HOST = String.raw`[a-zA-Z\d](?:[a-zA-Z\d.-]*[a-zA-Z\d])?(?::\d+)?`;
const PATH_PART = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^(?:${HOST}/)?${PATH_PART}(?:/${PATH_PART})*(?::\w[\w.-]{0,127})?(?:@[A-Za-z][\w+.-]*:[\da-fA-F]{32,})?$`,
);

function misuse(problem: string): never {
  return fail(`${problem}\nSee 'kubectl run -h' for help and examples`);
}

function refuseAttaching(args: Arguments): void {
  const attaches = args.boolean('attach', args.boolean('stdin'));
  if (args.boolean('tty') && !args.boolean('stdin')) misuse('-i/--stdin is required for containers with -t/--tty=true');
  if (args.boolean('rm') && !attaches) misuse('--rm should only be used for attached containers');
  if (attaches) fail('containers are not run here, so nothing can attach to one. Leave out -i, -t, --rm and --attach.');
}

function containerOf(args: Arguments, name: string, words: string[]): object {
  const image = args.string('image') || fail('--image is required');
  if (!IMAGE.test(image)) fail(`Invalid image name ${JSON.stringify(image)}: invalid reference format`);
  const env = args.list('env').map((pair) => {
    const [variable, value] = splitAt(pair, '=');
    if (value === undefined || !isVariableName(variable)) fail(`invalid env: ${pair}`);
    return { name: variable, value: value || undefined };
  });
  const stdin = args.boolean('stdin') || undefined;
  return {
    name,
    image,
    imagePullPolicy: args.string('image-pull-policy'),
    ...(words.length > 0 && { [args.boolean('command') ? 'command' : 'args']: words }),
    ...(env.length > 0 && { env }),
    ...(args.has('port') && { ports: [{ containerPort: args.integer('port') }] }),
    ...(args.boolean('privileged') && { securityContext: { privileged: true } }),
    ...{ stdin, stdinOnce: stdin, tty: args.boolean('tty') || undefined },
    resources: {},
  };
}

function overridden(pod: object, args: Arguments): object {
  const text = args.string('overrides');
  if (!text) return pod;
  try {
    return applyPatch(pod, args.choice('override-type', PATCH_TYPES) ?? 'merge', JSON.parse(text));
  } catch (error) {
    if (error instanceof SyntaxError) fail('Invalid JSON Patch');
    throw error;
  }
}

const { validate, ...SHARED_FLAGS } = CREATE_FLAGS;

export default {
  name: 'run',
  usage: 'NAME --image=IMAGE [--command] [-- ARGUMENT…]',
  summary: 'Create a pod.',
  flags: {
    ...SHARED_FLAGS,
    image: { type: 'string', help: 'The image of its container.' },
    command: { type: 'boolean', help: "Make the arguments the container's command." },
    restart: { type: 'string', choices: ['Always', 'OnFailure', 'Never'], help: 'The restart policy.' },
    labels: { type: 'string', short: 'l', help: 'Such as a=b,c=d; run=NAME by default.' },
    annotations: { type: 'repeated', help: 'An annotation, as KEY=VALUE.' },
    env: { type: 'repeated', help: 'A variable, as NAME=VALUE.' },
    port: { type: 'integer', help: 'The port of its container.' },
    privileged: { type: 'boolean', help: 'Mark the container as privileged.' },
    'image-pull-policy': { type: 'string', choices: ['Always', 'IfNotPresent', 'Never'], help: 'When to pull.' },
    overrides: { type: 'string', help: 'A patch of the pod, in JSON: for requests, a node selector or tolerations.' },
    'override-type': { type: 'string', choices: PATCH_TYPES, help: 'The type of that patch.' },
    stdin: { type: 'boolean', short: 'i', help: 'Only with --attach=false.' },
    tty: { type: 'boolean', short: 't', help: 'Only with --attach=false.' },
    attach: { type: 'boolean', help: 'Refused, since containers are not run.' },
    rm: { type: 'boolean', help: 'Refused, since containers are not run.' },
    quiet: { type: 'boolean', short: 'q', inert: true, help: 'Print no prompt when attaching.' },
  },
  run(call, args): void {
    const [name, ...words] = args.positionals;
    if (!args.has('image')) fail('required flag(s) "image" not set');
    if (!name || args.dashAt === 0) return misuse('NAME is required for run');
    const container = containerOf(args, name, words);
    refuseAttaching(args);
    const annotations = args.list('annotations').map((pair) => {
      const [key, value] = splitAt(pair, '=');
      return key && value !== undefined ? [key, value] : fail(`invalid annotations format: ${pair}`);
    });
    const labels = args.string('labels');
    const pod = {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        name,
        labels: labels ? parseLabels(labels) : { run: name },
        ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations) }),
      },
      spec: { containers: [container], dnsPolicy: 'ClusterFirst', restartPolicy: args.string('restart') ?? 'Always' },
      status: {},
    };
    createGenerated(call, args, overridden(JSON.parse(JSON.stringify(pod)), args));
  },
} satisfies Verb;
