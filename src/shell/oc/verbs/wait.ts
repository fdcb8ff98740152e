import { fieldsOf } from '../../../api/merge-patch';
import type { KubeObject } from '../../../api/object';
import { DAY } from '../../../engine/duration';
import type { Verb } from '../../command';
import { fail, Failure } from '../../failure';
import { splitAt, type Arguments } from '../../flags';
import { LONGEST_WAIT_MS, type Invocation } from '../../invocation';
import { evaluate, valueText } from '../../jsonpath/evaluate';
import { JsonPathError } from '../../jsonpath/parse';
import { OUTPUT_FLAGS, readPath } from '../output';
import { isGone, timedOutText } from '../removal';
import { fetchTargets, lookUp, readQueries, TARGET_FLAGS, type Query, type Target } from '../targets';
import { Writer } from '../writer';

type Test = (object: KubeObject) => boolean;

/** A condition that was set for an older generation does not count, as in kubectl. */
function conditionTest(text: string): Test {
  const [type, wanted = 'true'] = splitAt(text.toLowerCase(), '=');
  return ({ metadata, status }): boolean => {
    const { conditions, observedGeneration } = fieldsOf(status);
    const found = [conditions ?? []]
      .flat()
      .map(fieldsOf)
      .find((condition) => String(condition.type).toLowerCase() === type);
    const observed = Number(found?.observedGeneration ?? observedGeneration ?? Infinity);
    return String(found?.status).toLowerCase() === wanted && observed >= (metadata.generation ?? 0);
  };
}

function jsonPathTest(text: string): Test {
  const [, expression = text, value] = /^(.*?[^=!<>])=(?!=)(.*)$/s.exec(text) ?? [];
  if (value === '') fail('jsonpath wait has to have a value after equal sign');
  const unquote = (quoted: string): string => quoted.replace(/^['"]|['"]$/g, '');
  const path = readPath(unquote(expression));
  return (object): boolean => {
    try {
      const found = evaluate(path, object);
      return (
        found.length > 0 &&
        (value === undefined || found.every((one) => valueText(one).trim() === unquote(value).trim()))
      );
    } catch (error) {
      if (error instanceof JsonPathError) return false;
      throw error;
    }
  };
}

function testFor(goal: string): Test {
  const [sort, detail] = splitAt(goal, '=');
  if (sort.toLowerCase() === 'condition' && detail) return conditionTest(detail);
  if (sort === 'jsonpath' && detail) return jsonPathTest(detail);
  if (goal === 'create' || goal === 'delete') return (): boolean => true;
  return fail(`unrecognized condition: "${goal}"`);
}

async function targetsOf(call: Invocation, args: Arguments, queries: Query[], leftMs: number): Promise<Target[]> {
  const goals = args.list('for');
  if (goals.includes('delete')) return queries.flatMap((query) => lookUp(call, args, query));
  if (goals.includes('create')) {
    const exist = (): boolean => queries.every((query) => lookUp(call, args, query).length > 0);
    const kindIds = queries.map(({ kind }) => kind.id);
    if (!(await call.waitUntil(exist, kindIds, leftMs))) fail('timed out waiting for the condition');
  }
  const targets = queries.flatMap((query) => fetchTargets(call, args, query));
  return targets.length > 0 ? targets : fail('no matching resources found');
}

export default {
  name: 'wait',
  usage: 'TYPE NAME… --for=condition=TYPE[=STATUS] | --for=jsonpath={PATH}[=VALUE] | --for=create | --for=delete',
  summary: 'Let time pass until objects meet a condition.',
  completes: 'objects',
  flags: {
    ...TARGET_FLAGS,
    ...OUTPUT_FLAGS,
    for: { type: 'repeated', help: 'What to wait for.' },
    timeout: { type: 'duration', help: 'How long to wait; a simulated hour by default, and 0 tests once.' },
  },
  async run(call, args): Promise<void> {
    if (!args.has('for')) fail('--for must be specified');
    const tests = args.list('for').map(testFor);
    const deletion = args.list('for').includes('delete');
    const writer = new Writer(call, args);
    const { clock } = call.world.engine;
    const asked = args.milliseconds('timeout') ?? LONGEST_WAIT_MS;
    // An expectation is itself tested again and again, so there a wait looks once.
    const endMs = clock.nowMs + (call.script.readOnly ? 0 : asked < 0 ? 7 * DAY : asked);
    const queries = await readQueries(call, args);
    for (const target of await targetsOf(call, args, queries, endMs - clock.nowMs)) {
      const { name, namespace } = target.object.metadata;
      const current = (): Target | undefined => lookUp(call, args, { ...target, name, namespace })[0];
      const holds = (): boolean => {
        if (deletion) return isGone(call, target);
        const object = current()?.object;
        return object !== undefined && tests.every((test) => test(object));
      };
      if (await call.waitUntil(holds, [target.kind.id], endMs - clock.nowMs))
        writer.done(target, (current() ?? target).object, 'condition met');
      else call.report(new Failure(`${call.exitCode ? '' : 'error: '}${timedOutText(target)}`));
    }
  },
} satisfies Verb;
