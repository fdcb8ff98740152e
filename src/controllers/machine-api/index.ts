// What the shell, import and restoring share with these controllers, as real clients share upstream's libraries.

export { launchRequest } from './machine/request';
