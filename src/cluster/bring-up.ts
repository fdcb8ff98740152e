import { Api } from '../api/api';
import { SharedCache } from '../api/cache';
import { Namespaces } from '../api/kinds/core';
import { PriorityClasses, SYSTEM_PRIORITY_CLASSES } from '../api/kinds/workloads';
import type { KubeObject } from '../api/object';
import { Cloud } from '../cloud/cloud';
import { Budget } from '../engine/budget';
import { Clock } from '../engine/clock';
import { HOUR } from '../engine/duration';
import { Random } from '../engine/random';
import { Trace } from '../engine/trace';
import type { Family } from '../model/family';
import type { Platform } from '../platforms';
import type { InstanceType } from '../platforms/platform';
import type { Chart } from '../runtime/chart';
import { Runner } from '../runtime/runner';
import { Profile } from '../versions/profile';
import type { Versions } from '../versions/releases';
import type { SwitchValue } from '../versions/switch';
import { NAMESPACES, startingCluster, type Site } from './starting-cluster';

/** All that a starting cluster depends on. */
export interface StartSettings {
  cluster: string;
  /** The cluster's controllers and webhooks, but none of its objects. */
  bare: boolean;
  platform: Platform;
  versions: Versions;
  switches: Record<string, SwitchValue>;
  seed: number;
  epochMs: number;
  instanceTypes: ReadonlyMap<string, InstanceType>;
}

const STARTING_AGE_MS = HOUR;

function emptySite(
  settings: StartSettings,
  families: readonly Family[],
  provided: Record<string, Chart | undefined>,
): Site {
  const { platform, versions, switches } = settings;
  const cluster = startingCluster(settings.cluster);
  const clock = new Clock(settings.epochMs, -STARTING_AGE_MS);
  const engine = {
    clock,
    random: new Random(settings.seed),
    budget: new Budget(),
    trace: new Trace<KubeObject>(clock),
  };
  const profile = new Profile(versions, switches, cluster.hosted);
  const hostedProfile = new Profile(versions, switches, true);
  const installation = { platform, profile, hostedProfile, ...cluster.features({ platform, profile }) };
  const api = new Api(engine, installation, families);
  const cloud = new Cloud(api, settings.instanceTypes);
  const cache = new SharedCache(api);
  const runners = new Map(
    families.flatMap(({ controllers, caller = {} }) =>
      controllers
        .filter((controller) => controller.runsIn?.(installation) ?? true)
        .map((controller) => [controller.name, new Runner(controller, caller, api, cloud, cache, provided)]),
    ),
  );
  return { engine, api, cloud, runners, installer: api.client({ actor: 'installer' }) };
}

/** The real controllers build the starting cluster, with the default timing, before the trace begins. */
export function bringUp(
  settings: StartSettings,
  families: readonly Family[],
  provided: Record<string, Chart | undefined> = {},
): Site {
  const site = emptySite(settings, families, provided);
  const { clock, trace } = site.engine;
  for (const name of NAMESPACES) site.installer.create(Namespaces, { metadata: { name } });
  for (const priorityClass of SYSTEM_PRIORITY_CLASSES) site.installer.create(PriorityClasses, priorityClass);
  if (!settings.bare) startingCluster(settings.cluster).build?.(site);
  while (clock.nextAtMs() < 0) void clock.tick();
  clock.nowMs = 0;
  // A resync that falls on the start is not the scenario's doing.
  while (clock.nextAtMs() === 0) void clock.tick();
  trace.start();
  return site;
}
