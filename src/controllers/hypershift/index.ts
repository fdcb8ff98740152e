// What the shell, import and restoring share with these controllers, as real clients share upstream's libraries.

export { versionInTag } from './api/release';
export { PROVIDER_SETTING, PROVIDERS } from './scale-from-zero/provider';
