import type { Profile } from '../versions/profile';
import type { Installation } from './installation';
import type { Kind } from './kind';
import type { KubeObject } from './object';
import type { View } from './view';

export interface AdmissionRequest<T extends KubeObject> {
  object: T;
  /** Absent on create. */
  previous?: T;
  /** As `request.userInfo` has it, if it is one that some policy knows. */
  username?: string;
  /** The API version that the request came in. The object is in the stored one. */
  version: string;
  subresource?: 'scale';
  /** The server's true state. */
  view: View;
  installation: Installation;
  /** The release that serves the object's namespace. */
  profile: Profile;
  /** Sends the caller a warning, and lets the write through. */
  warn(text: string): void;
}

/** A webhook or an admission policy. It sees creates and updates, but no status write. The `empty` cluster has none. */
export interface Policy<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  /** Built into the API server, and so present on `empty` too. */
  always?: boolean;
  /** Throws an `ApiError` to refuse. A mutating webhook returns the changed object. */
  admit(request: AdmissionRequest<T>): T | undefined;
}
