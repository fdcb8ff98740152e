import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { eventOf, guardOf, leafOf, lineageOf, nodesIn, pathOf, transitionsOf } from '../../runtime/structure';
import { asTitle, inWords } from '../why/words';
import type { Arrow } from './drawing';
import { arrowId } from './lit-path';

/** An arrow before it is laid out. None crosses the border of a stage, so each level is laid out alone. */
export interface Link extends Pick<Arrow, 'lights' | 'transition'> {
  /** A state of the level, or else a dot. */
  from?: AnyStateNode;
  /** A state of the level, or else a mark that says `exit`. */
  to?: AnyStateNode;
  exit?: string;
  text: string;
}

/** The child of `level` that is `node` or has it within. */
function childHolding(level: AnyStateNode, node: AnyStateNode): AnyStateNode | undefined {
  return lineageOf(node).find(({ parent }) => parent === level);
}

function textOf(definition: AnyTransitionDefinition): string {
  const { source, eventType, actions } = definition;
  const [event, guard] = [eventOf(definition), guardOf(definition)];
  const first = transitionsOf(source).find((other) => other.eventType === eventType) === definition;
  const condition = guard ? `${inWords(guard)}?` : first ? '' : 'else';
  const plain = !event || (event === 'ok' && source.type === 'atomic');
  const effects = actions.filter((action) => typeof action === 'string').map((action) => `/ ${inWords(action)}`);
  return [plain ? '' : `on ${inWords(event)}${condition && ','}`, condition, ...effects].join(' ');
}

/** The arrows among the children of one compound state. */
export function linksOf(level: AnyStateNode): Link[] {
  const resting = leafOf(level.machine.root);
  const links: Link[] = level.parent ? [{ lights: [], to: level.initial.target[0], text: '' }] : [];
  for (const definition of nodesIn(level).flatMap(transitionsOf)) {
    const { source, target: [target] = [] } = definition;
    if (!target || (!source.parent && target === resting)) continue;
    const [from, to] = [childHolding(level, source), childHolding(level, target)];
    const transition = {
      from: pathOf(source),
      to: pathOf(target),
      event: eventOf(definition),
      guard: guardOf(definition),
    };
    const id = arrowId(transition);
    if (from === to && !(source === from && target === to)) continue;
    if (from && from !== source) {
      if (!to || to === resting) continue;
      const between = links.find((link) => !link.transition && link.from === from && link.to === to);
      if (between) between.lights.push(id);
      else links.push({ lights: [id], from, to, text: '' });
      continue;
    }
    const text = `${textOf(definition)}${to && to !== target ? ` → ${inWords(target.key)}` : ''}`;
    const end = target === resting ? {} : to ? { to } : { exit: asTitle(target.key) };
    links.push({ lights: [id], transition, from, text, ...end });
  }
  return links;
}
