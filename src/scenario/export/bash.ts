import { SECOND } from '../../engine/duration';
import { quoted } from '../../shell/typing';
import { expectationName } from '../expectation-name';
import type { Scenario, Step } from '../format';
import { durationMs, type Plan } from '../resolve';
import { simulate, type Run } from '../simulate';
import { comment, generatorsIn, realScript, usesSim, writeFile } from './bash-text';
import { settingOf } from './setting';

const WARNING = `This changes the cluster that oc is logged in to. Read it first.
Generated names, images and cloud ids are the simulation's: put in your own.
A step that only a simulator can take (sim) is a comment: do the like by hand.`;

const HELPERS = `# For a sim command inside a longer one.
sim() { echo "Skipped: sim $*" >&2; }

broken=0
fits() {
  output=$(probe) || return 1
  output=\${output#"\${output%%[![:space:]]*}"}
  output=\${output%"\${output##*[![:space:]]}"}
  [[ -z \${equals+set} || $output == "$equals" ]] && [[ -z \${matches+set} || $output =~ $matches ]]
}
# expectation NAME within|throughout SECONDS: tests the function "probe" every five seconds.
expectation() {
  local end=$((SECONDS + $3)) verdict output
  while :; do
    if fits; then verdict=held; else verdict=BROKE; fi
    case $2-$verdict in within-held | throughout-BROKE) break ;; esac
    ((SECONDS < end)) || break
    sleep 5
  done
  printf '%s: %s\\n' "$verdict" "$1"
  [[ $verdict == held ]] || { printf '%s\\n' "$output"; broken=1; }
}`;

type Generated = ReadonlyMap<string, string>;

function fileBlock([name, text]: [string, string]): string {
  if (/^\/|(?:^|\/)\.\.(?:\/|$)/.test(name))
    return comment(`Not written, since it is outside the working directory: ${name}\n${text}`);
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  return `${folder && `mkdir -p -- ${quoted(folder)}\n`}${writeFile(name, text)}`;
}

/** RE2's shorthands, as POSIX spells them. */
function posixPattern(pattern: string): string {
  const classes: Record<string, string> = { d: '[:digit:]', s: '[:space:]', w: '[:alnum:]_' };
  return pattern.replace(/\[(?:\\.|[^\]\\])+\]|\\./g, (part): string => {
    if (part.startsWith('['))
      return part.replace(/\\(.)/g, (escape, letter: string): string => classes[letter] ?? escape);
    const members = classes[part.charAt(1).toLowerCase()];
    return members ? `[${/[A-Z]/.test(part) ? '^' : ''}${members}]` : part;
  });
}

function expectationBlock(
  { name, expect = '', equals, matches, within, throughout }: Step,
  generated: Generated,
): string {
  if (usesSim(expect)) return comment(`Only a simulator can test this:\n${expect}`);
  const words = [
    ...(equals === undefined ? [] : [`equals=${quoted(equals.trim())}`]),
    ...(matches === undefined ? [] : [`matches=${quoted(posixPattern(matches))}`]),
    `expectation ${quoted(expectationName({ name, command: expect }))}`,
    `${throughout ? 'throughout' : 'within'} ${Math.ceil(durationMs(throughout ?? within) / SECOND)}`,
  ];
  return `probe() {\n:\n${realScript(expect, generated)}\n}\n${words.join(' ')}`;
}

function stepBlock(step: Step, number: number, generated: Generated): string {
  const heading = comment(`Step ${number}${step.name ? `: ${step.name}` : ''}\n${step.say ?? ''}`);
  if (step.todo !== undefined) return `${heading}\necho ${quoted(`Still to be filled in: ${step.todo}`)} >&2\nexit 1`;
  if (step.expect !== undefined) return `${heading}\n${expectationBlock(step, generated)}`;
  const script = realScript(step.run ?? '', generated);
  return `${heading}\n${step.mayFail ? `set +e\n${script}\nset -e` : script}`;
}

/** Actions run beside the steps, each shell of them in the background. */
function actionBlocks({ actions }: Plan, namespace: string, generated: Generated): string[] {
  const shells = new Map<string | number, string[]>();
  for (const { at, run, shell, project, index } of actions.toSorted(
    (a, b): number => durationMs(a.at) - durationMs(b.at),
  )) {
    const lines = shells.get(shell ?? index) ?? [`oc() { command oc -n ${quoted(project ?? namespace)} "$@"; }`];
    lines.push(
      `while ((SECONDS < ${Math.ceil(durationMs(at) / SECOND)})); do sleep 1; done # ${at}`,
      realScript(run, generated),
    );
    shells.set(shell ?? index, lines);
  }
  return [...shells.values()].map((lines): string => `# Beside the steps\n(\n${lines.join('\n')}\n) &`);
}

/** The manifests that each `sim new` prints on the starting cluster. */
async function generatedManifests(scenario: Scenario, { plan }: Run): Promise<{ command: string; stdout: string }[]> {
  const calls = new Set([...plan.steps, ...plan.actions].flatMap(({ run = '' }): string[] => generatorsIn(run)));
  if (calls.size === 0) return [];
  const steps = [...calls].map((run): Step => ({ run: `set -u; ${run}` }));
  const printed = await simulate({ ...scenario, steps, actions: [], settle: '0' }, plan.variant);
  return [...calls].flatMap((command, index) => {
    const result = printed.steps[index];
    return result?.exitCode === 0 ? [{ command, stdout: result.stdout }] : [];
  });
}

/** The run's commands for a real cluster. It stops at a failed step, and exits 1 if an expectation broke. */
export async function bashScript(scenario: Scenario, run: Run): Promise<string> {
  const { plan, world } = run;
  const manifests = await generatedManifests(scenario, run);
  const fileName = (index: number): string => `generated-${index + 1}.yaml`;
  const generated = new Map(manifests.map(({ command }, index) => [command, fileName(index)]));
  const about = [scenario.title ?? 'Untitled scenario', ...settingOf(run).map((row): string => row.join(': '))];
  const actions = actionBlocks(plan, world.cluster.namespace, generated);
  const blocks = [
    `#!/usr/bin/env bash\n${comment(`${about.join('\n')}\n\n${WARNING}`)}\nset -e\ncd "$(mktemp -d)"`,
    HELPERS,
    ...Object.entries(plan.files).map(fileBlock),
    ...manifests.map(
      ({ command, stdout }, index): string => `${comment(command)}\n${writeFile(fileName(index), stdout)}`,
    ),
    [
      ...Object.entries(plan.env).map(([name, value]): string => `export ${name}=${quoted(value)}`),
      `oc project ${world.cluster.namespace}`,
    ].join('\n'),
    ...(actions.length > 0 ? [`trap 'kill $(jobs -p) 2>/dev/null || true' EXIT`, ...actions] : []),
    ...plan.steps.map((step, index): string => stepBlock(step, index + 1, generated)),
    `${actions.length > 0 ? 'wait\n' : ''}exit "$broken"`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
