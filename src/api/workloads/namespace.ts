/** Holds a deleted Namespace until it is empty. Kubernetes keeps it under `spec`; here it is an ordinary finalizer. */
export const NAMESPACE_FINALIZER = 'kubernetes';
