// What the shell, import and restoring share with these controllers, as real clients share upstream's libraries.

export { isSimulatedFlag, readSettings } from './flags';
export { OPERATOR_DEPLOYMENT } from './operator/arguments';
export { OWNER_ANNOTATION } from './operator/target';
