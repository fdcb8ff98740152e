import type { Write } from '../../api/object';
import { titleOf } from '../../cluster/why/reason';
import { sourceUrl, type Note } from '../../engine/rule';
import type { Model } from '../../model/model';
import { expectationName } from '../../scenario/expectation-name';
import { obstaclesOf } from '../../scenario/standing';
import type { Moment } from '../session/moment';
import type { RunContext } from '../worker/context';
import type { NarratedEvent } from './keyframe';
import { narratedAt } from './narrated';
import { countChanges, machineChange } from './weigh';

/** One sentence on what has just happened. */
export interface Line {
  /** Who acted, or what sort of news it is. */
  who: string;
  tone: 'accent' | 'waiting' | 'alarm' | 'good' | 'plain';
  text: string;
  form: 'sentence' | 'markdown' | 'command';
  /** The rule's place upstream. */
  source?: { url: string; symbol: string };
}

export function narrate(context: RunContext, moment: Moment, exact: boolean): Line[] {
  return narratedAt(context, moment, exact)
    .flatMap((event) => lineOf(context, event) ?? [])
    .slice(0, 2);
}

function lineOf(context: RunContext, event: NarratedEvent): Line | undefined {
  switch (event.type) {
    case 'finding':
      return { who: 'Finding', tone: 'alarm', text: event.finding.message, form: 'sentence' };
    case 'verdict': {
      const { held, name } = event.step;
      const [text, form] = [expectationName(event.step), name ? 'sentence' : 'command'] as const;
      const { failed, lacking } = obstaclesOf(context.scenario, context.run);
      if (failed.length + lacking.length > 0) return { who: 'Unknown', tone: 'plain', text, form };
      return held
        ? { who: 'As expected', tone: 'good', text, form }
        : { who: 'Expected, but not so', tone: 'alarm', text, form };
    }
    case 'action': {
      const { index, command, exitCode, stderr } = event.step;
      if (exitCode !== 0) return { who: 'Refused', tone: 'alarm', text: stderr.trim() || command, form: 'sentence' };
      const say = context.scenario.actions?.[index]?.say;
      return { who: 'You', tone: 'plain', text: say ?? command, form: say ? 'markdown' : 'command' };
    }
    case 'step': {
      const { run, say } = context.scenario.steps?.[event.step.index] ?? {};
      return run && !say ? { who: 'Next', tone: 'plain', text: run.trim(), form: 'command' } : undefined;
    }
    case 'wait':
      return { ...noteLine(context.run.world.model, event.reconcile.controller, event.note), tone: 'waiting' };
    case 'write': {
      const line = writeLine(context, event.write);
      const others = decisionsAmong(event.alike) - 1;
      const more = others > 0 && line.form === 'sentence' ? ` (And ${others} more like it.)` : '';
      return { ...line, text: line.text + more };
    }
  }
}

const decisionCounts = new WeakMap<readonly Write[], number>();

/** Writes that carry out one decision have one sentence. */
function decisionsAmong(writes: readonly Write[]): number {
  const known = decisionCounts.get(writes);
  const count = known ?? new Set(writes.map((write) => write.note?.rule.say(write.note.facts) ?? write)).size;
  decisionCounts.set(writes, count);
  return count;
}

function writeLine(context: RunContext, write: Write): Line {
  const { actor, note, object, verb, command } = write;
  const { model } = context.run.world;
  if (actor === 'user' && command) {
    const action = context.run.actions.findLast(({ atMs, endMs }) => atMs <= write.atMs && write.atMs < endMs);
    const say = action && context.scenario.actions?.[action.index]?.say;
    return { who: say ? 'You' : 'Command', tone: 'plain', text: say ?? command, form: say ? 'markdown' : 'command' };
  }
  const change = machineChange(model, write);
  if (note && (note.rule.effect === 'acts' || !change)) return noteLine(model, actor, note);
  // A copy from the other half of a pair would read like that half's own write.
  const copied = actor.endsWith('-sync') && model.mirroringOf(object)?.recordsAuthority(object);
  const apiName = copied && (model.machine(write.kind, object) ?? model.group(write.kind, object))?.apiName;
  const counts = countChanges(write);
  const happened = change ?? (counts.length > 0 ? `reports ${counts.join(', ')}` : `is ${verb}d`);
  return {
    who: titleOf(model, actor),
    tone: 'accent',
    text: `${apiName ? `The ${apiName}’s ` : ''}${object.kind} ${object.metadata.name} ${happened}.`,
    form: 'sentence',
  };
}

function noteLine(model: Model, actor: string, { rule, facts }: Note): Line {
  const source = rule.source && { url: sourceUrl(rule.source), symbol: rule.source.symbol };
  return { who: titleOf(model, actor), tone: 'accent', text: rule.say(facts), form: 'sentence', source };
}
