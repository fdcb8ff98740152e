import * as z from 'zod';
import { MEBIBYTE, parseQuantity } from '../api/quantity';
import { parseDuration } from '../engine/duration';
import { PLATFORM_NAMES } from '../platforms';
import { SWITCHES } from '../controllers/all-switches';
import { AUTOSCALER_RELEASES, CAPI_RELEASES, OPENSHIFT_RELEASES, refusalOf, type Versions } from '../versions/releases';

export const FORMAT = 1;
export const CLUSTERS = ['empty', 'openshift', 'openshift-tech-preview', 'cluster-api', 'hypershift'] as const;

const duration = z
  .string()
  .refine(
    (text) => parseDuration(text) !== undefined,
    'expected a duration with a unit (ms, s, m, h or d), such as 90s or 12m30s',
  )
  .meta({ pattern: '^(0|([0-9.]+(ms|s|m|h|d))+)$' });

const names = z.array(z.string());
const only = names.optional().describe('The variants that this applies to; all by default.');

function version(component: keyof Versions, releases: readonly string[]): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .refine((text) => !refusalOf(component, text), { error: ({ input }) => refusalOf(component, String(input)) })
    .meta({ examples: [...releases] })
    .optional();
}

const versions = z.strictObject({
  openshift: version('openshift', OPENSHIFT_RELEASES).describe(
    'The OpenShift release, patch release (4.14.10) or nightly (4.15.0-0.nightly-2023-11-16-173006); main by default.',
  ),
  capi: version('capi', CAPI_RELEASES).describe(
    'Overrides the Cluster API version that the release implies: 1.10, or 1.10.3.',
  ),
  autoscaler: version('autoscaler', AUTOSCALER_RELEASES).describe(
    'Overrides the autoscaler version that the release implies: 1.32, or 1.32.1.',
  ),
});

const switches = z.strictObject(
  Object.fromEntries(
    SWITCHES.map(({ name, values }) => [
      name,
      z
        .literal(values.map(({ value }): string | boolean => value))
        .optional()
        .describe(values.map(({ value, means }) => `${value}: ${means}`).join('\n')),
    ]),
  ),
);

const overridable = {
  versions: versions.optional(),
  switches: switches.optional().describe("Overrides the release's switches, by name."),
  env: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/), z.string())
    .optional()
    .describe('Shell variables.'),
  timing: z
    .strictObject({
      launch: duration.optional().describe('From the request to a running instance; 20s by default.'),
      boot: duration.optional().describe('From a running instance to a Ready Node; 3m by default.'),
      terminate: duration.optional().describe('From the request to the instance being gone; 30s by default.'),
    })
    .optional(),
  seed: z.int().optional().describe('Decides generated names and random choices; 1 by default.'),
  breaks: names.optional().describe('The names of the expectations that are known to break.'),
};

const choice = z.strictObject({
  text: z.string(),
  ifHeld: z.string().optional().describe('It is the right choice if the expectation of this name holds.'),
  ifBroken: z.string().optional().describe('It is the right choice if the expectation of this name breaks.'),
});

const prediction = z.strictObject({
  question: z.string().describe('In Markdown.'),
  choices: z.array(choice).min(2),
  because: z.string().optional().describe('Shown with the answer, in Markdown.'),
});

const step = z.strictObject({
  name: z.string().optional().describe('What `breaks` and the page call this step.'),
  run: z.string().optional().describe('A shell script, run under set -e.'),
  todo: z.string().optional().describe('A step that is still to be written. A run with one is not ok.'),
  mayFail: z.boolean().optional().describe('The run is ok even if this script fails.'),
  expect: z.string().optional().describe('A script that only reads. It holds if it exits 0 and its output fits.'),
  equals: z.string().optional().describe('The trimmed output of `expect`.'),
  matches: z.string().optional().describe('An unanchored RE2 pattern for the trimmed output of `expect`.'),
  within: duration.optional().describe('The expectation must hold at some moment of this time.'),
  throughout: duration.optional().describe('The expectation must hold at every moment of this time.'),
  say: z.string().optional().describe('Narration, in Markdown.'),
  predict: prediction.optional().describe('The page pauses before this step, and asks what will happen.'),
  setup: z.boolean().optional().describe('Only prepares the stage: the page opens after the leading setup steps.'),
  only,
});

const action = z.strictObject({
  at: duration.describe('When it starts.'),
  run: z.string().describe('A shell script, run beside the steps.'),
  say: z.string().optional().describe('Narration, in Markdown.'),
  project: z.string().optional().describe('The namespace that its shell starts in.'),
  shell: z.string().optional().describe('Actions with the same name here share one shell, and run in turn.'),
  only,
});

function subject(deed: string): z.ZodOptional<z.ZodString> {
  return z.string().optional().describe(`${deed} such an object: KIND or KIND/NAME, as for oc.`);
}

const task = z.strictObject({
  text: z.string().describe('What the learner is asked to do, in Markdown.'),
  variant: z.string().optional().describe('It is done once this variant is chosen.'),
  only: names.optional().describe('The variants in which it can be done; all by default.'),
  changed: subject('An action has created or changed'),
  to: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('Fields that `changed` gave the object, which it lacked before.'),
  deleted: subject('An action has deleted'),
  untouched: subject('No action has written to'),
  read: subject('An action has printed the content of'),
  askedWhy: subject('The Why panel or `sim why` has explained'),
  readLog: z.string().optional().describe('An action has printed the log of this controller.'),
  acted: z.string().optional().describe('A command that fits this RE2 pattern has done its work in an action.'),
  expect: z.string().optional().describe("This script holds at the end of the run; if alone, by the reader's doing."),
  equals: z.string().optional().describe('The trimmed output of `expect`.'),
  matches: z.string().optional().describe('An unanchored RE2 pattern for the trimmed output of `expect`.'),
  solution: z.string().optional().describe('A script that does it, which "Show me" adds at the end of the run.'),
});

const variant = z.strictObject({
  title: z.string().optional(),
  kind: z.enum(['release', 'workaround', 'hypothetical']).optional(),
  about: z.string().optional().describe('What this variant changes, in Markdown.'),
  ...overridable,
});

const instanceType = z.strictObject({
  cpu: z.number().positive(),
  memory: z
    .string()
    .refine((text) => (parseQuantity(text) ?? 0) >= MEBIBYTE, 'expected a quantity of memory, such as 96Gi'),
  gpu: z.int().nonnegative().optional(),
  arch: z.enum(['amd64', 'arm64']).optional(),
  boot: duration.optional(),
});

export const scenarioSchema = z
  .strictObject({
    format: z.literal(FORMAT, `expected "format: ${FORMAT}", the only format that this release reads`),
    title: z.string().optional(),
    about: z.string().optional().describe('Markdown, shown above the stage.'),
    summary: z.string().optional().describe('One sentence for the gallery.'),
    category: z.enum(['lesson', 'bug', 'fleet']).optional().describe('Its shelf in the gallery.'),
    tickets: names.optional().describe('Public ids of the reports that it reproduces.'),
    components: names.optional().describe('The projects that it is about, for searching the gallery.'),
    cluster: z.enum(CLUSTERS).optional().describe('The starting cluster; openshift by default.'),
    bare: z
      .boolean()
      .optional()
      .describe("Starts with the cluster's controllers and webhooks, but none of its machines or hosted clusters."),
    platform: z.enum(PLATFORM_NAMES).optional(),
    start: z.iso.datetime({ offset: true, error: 'expected a time such as 2026-01-01T00:00:00Z' }).optional(),
    settle: duration.optional().describe('The longest that the run goes on after its last step; 30m by default.'),
    instanceTypes: z.record(z.string(), instanceType).optional().describe("Adds to the platform's own."),
    ...overridable,
    files: z.record(z.string(), z.string()).optional().describe("Files in the shell's working directory."),
    steps: z.array(step).optional(),
    actions: z.array(action).optional(),
    tasks: z.array(task).optional().describe('Things to try, which the page ticks off. They change no run.'),
    variants: z.record(z.string(), variant).optional().describe('The first is the default.'),
  })
  .meta({ title: 'Machine Playground scenario' });

/** A scenario as it was written: no default is filled in. */
export type Scenario = z.infer<typeof scenarioSchema>;
export type Step = z.infer<typeof step>;
export type Action = z.infer<typeof action>;
export type Prediction = z.infer<typeof prediction>;
export type Task = z.infer<typeof task>;
export type Variant = z.infer<typeof variant>;

export function scenarioJsonSchema(): object {
  return z.toJSONSchema(scenarioSchema, { io: 'input' });
}
