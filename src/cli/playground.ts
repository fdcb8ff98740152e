import type { Locator } from '@playwright/test';
import type { Finding } from '../engine/trace';
import type { Scenario } from '../scenario/format';

/** Milliseconds, a duration such as `12m30s`, or `end`. */
export type Time = number | string;

export interface MachineFilter {
  name?: string;
  /** The name starts with this, as those of one set do. */
  prefix?: string;
  api?: 'machine.openshift.io' | 'cluster.x-k8s.io';
  phase?: string;
}

export interface Verdict {
  /** The expectation's name, or else its script. */
  name: string;
  held: boolean;
  /** What its script printed, trimmed. */
  actual: string;
}

export interface Playground {
  /** Opens a scenario, paused: an object, YAML text, a file's path, a bundled scenario's name, or a link from any host. */
  open(scenario: Scenario | string, options?: { variant?: string; at?: Time }): Promise<void>;
  /** Moves the playhead. A time past the end is the end. */
  seek(time: Time): Promise<void>;
  /** Runs a script at the playhead, moves the playhead to its end, and gives its stdout. Throws if it fails. */
  act(script: string): Promise<string>;
  /** The machines on the stage. Above 300 machines the stage is a canvas, and this finds none. */
  machines(filter?: MachineFilter): Locator;
  /** Of every expectation of the run, in order, wherever the playhead is. */
  verdicts(): Promise<Verdict[]>;
  findings(): Promise<Finding[]>;
  playheadMs(): Promise<number>;
}
