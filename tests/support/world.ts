import { World } from '../../src/cluster/world';
import { checkScenario } from '../../src/scenario/parse';
import { resolve } from '../../src/scenario/resolve';

/** A world with no shell, for tests that drive the API directly. It takes a scenario's settings. */
export function makeWorld(settings: Record<string, any> = {}, provide = {}) {
  const world = new World(resolve(checkScenario({ format: 1, cluster: 'empty', ...settings })).settings, provide);
  const { clock } = world.engine;
  const advance = (ms: number) => {
    const endMs = clock.nowMs + ms;
    while (clock.nextAtMs() <= endMs) clock.tick();
    clock.nowMs = endMs;
  };
  const settle = (limitMs = 30 * 60_000) => {
    const endMs = clock.nowMs + limitMs;
    while (!clock.settled && clock.nextAtMs() <= endMs) clock.tick();
  };
  return {
    world,
    clock,
    trace: world.engine.trace,
    user: world.api.client({ actor: 'user' }),
    view: world.api.view(),
    profile: world.api.installation.profile,
    advance,
    settle,
  };
}
