// Fails the type check if an entry point and its published declarations drift apart.
import type * as library from '../library';
import type * as fixture from '../playwright';
import type * as declaredLibrary from './index';
import type * as declaredFixture from './playwright';

type Conforms<Actual extends Declared, Declared extends Record<keyof Actual, unknown>> = Actual;

export type Conforming = [
  Conforms<typeof library, typeof declaredLibrary>,
  Conforms<typeof fixture, typeof declaredFixture>,
];
