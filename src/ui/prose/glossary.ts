export interface Term {
  name: string;
  /** How it is spelled in a sentence. */
  pattern: RegExp;
  /** For a reader who knows only Pods. */
  meaning: string;
}

function term(name: string, pattern: RegExp, meaning: string): Term {
  return { name, pattern: new RegExp(`(?<![\\w./-])(?:${pattern.source})(?![\\w/-])`, pattern.flags), meaning };
}

/** In the order in which a newcomer meets them. */
export const GLOSSARY: readonly Term[] = [
  term(
    'Machine',
    /machines?(?! API)/i,
    'An API object that stands for one server. Creating it launches a cloud instance, which joins the cluster as a Node.',
  ),
  term(
    'Node',
    /nodes?(?! group)/i,
    'A server that has joined the cluster and can run Pods. Every running Machine has one.',
  ),
  term('MachineSet', /MachineSets?/, 'Keeps a number of identical Machines, as a ReplicaSet keeps Pods.'),
  term(
    'MachineDeployment',
    /MachineDeployments?/,
    'Replaces Machines when their template changes, by growing a new MachineSet and shrinking the old one. It is to Machines what a Deployment is to Pods.',
  ),
  term(
    'Controller',
    /controllers?/i,
    'A program that compares what an object asks for with what exists, and acts on the difference. One such comparison is a reconcile.',
  ),
  term(
    'Template',
    /templates?/i,
    'The description from which new Machines are made. A Machine keeps its server for life, so a new template means new Machines.',
  ),
  term(
    'Revision',
    /revisions?/i,
    'One version of a template. Each has its own MachineSet, and its own colour on the stage.',
  ),
  term(
    'Rollout',
    /rollouts?|rolling updates?/i,
    'Replacing old Machines with new ones a few at a time, so that the cluster keeps working.',
  ),
  term(
    'Surge',
    /maxSurge|surge/i,
    'How many Machines beyond the wanted number may exist during a rollout. The field is maxSurge.',
  ),
  term(
    'maxUnavailable',
    /maxUnavailable/,
    'How far the number of working Machines may fall below the wanted number during a rollout.',
  ),
  term(
    'Delete policy',
    /deletePolicy|delete polic(?:y|ies)/i,
    'Which Machine a MachineSet removes when it shrinks: the oldest, the newest or a random one. Marked and unhealthy Machines go first.',
  ),
  term(
    'Annotation',
    /annotations?/i,
    'A free-form note on an object. A controller acts on one only if the key is exactly the one it looks for.',
  ),
  term('Drain', /drain(?:s|ed|ing)?/i, 'Moving the Pods off a Node before its server is removed.'),
  term('Cordon', /cordon(?:s|ed)?/i, 'Marking a Node so that no new Pod is placed on it.'),
  term(
    'Eviction',
    /evict(?:s|ed|ions?)?/i,
    'A request to delete a Pod, which is refused if too few of its kind would be left running.',
  ),
  term(
    'PodDisruptionBudget',
    /PodDisruptionBudgets?|disruption budgets?|PDBs?/,
    'Says how many Pods of an application must stay up. A drain waits for it.',
  ),
  term(
    'Finalizer',
    /finalizers?/i,
    'A mark that keeps a deleted object in place until a controller has cleaned up after it.',
  ),
  term(
    'Lifecycle hook',
    /(?:lifecycle |pre-drain |pre-terminate )?hooks?/i,
    'A mark on a Machine that pauses its deletion at a fixed stage, until someone removes the mark.',
  ),
  term('Garbage collector', /garbage collector/i, 'The controller that deletes an object once its owner is gone.'),
  term(
    'MachineHealthCheck',
    /MachineHealthChecks?|health checks?/,
    'Deletes a Machine whose Node has been unhealthy for too long, so that its MachineSet makes another.',
  ),
  term(
    'Provider ID',
    /provider ?IDs?/i,
    'The cloud’s name for an instance. It ties a Machine to its Node, and is missing until the instance exists.',
  ),
  term(
    'Cluster API',
    /Cluster API/,
    'The Kubernetes project for managing Machines, in the API group cluster.x-k8s.io.',
  ),
  term(
    'Machine API',
    /Machine API/,
    'OpenShift’s older relative of Cluster API, in the API group machine.openshift.io. Its kinds have the same names.',
  ),
  term('Mirror', /mirror(?:s|ed)?/i, 'The paused copy, in one of the two machine APIs, of an object in the other.'),
  term(
    'Authoritative API',
    /authoritativeAPI|authoritative|authority/i,
    'Which of the two machine APIs is in charge of a mirrored object. The other only follows.',
  ),
  term(
    'Autoscaler',
    /(?:cluster )?autoscaler/i,
    'Adds Machines when Pods fit nowhere, and removes those that are not needed.',
  ),
  term(
    'Node group',
    /node groups?/i,
    'The autoscaler’s word for a MachineSet or MachineDeployment that it may resize.',
  ),
  term(
    'Scale from zero',
    /scal(?:e|es|ing)[ -]from[ -]zero/i,
    'Growing a group that has no Node. With none to look at, the autoscaler must be told how large one would be.',
  ),
  term(
    'maxNodeProvisionTime',
    /maxNodeProvisionTime/,
    'How long the autoscaler waits for a new Node before it gives up on it: 15 minutes by default.',
  ),
  term(
    'Backoff',
    /backoff|back(?:s|ed)? off/i,
    'A pause after a failure, which grows each time that the failure repeats.',
  ),
  term('Expander', /expanders?/i, 'The autoscaler’s rule for choosing which group to grow, when several would do.'),
  term(
    'HyperShift',
    /HyperShift|hosted clusters?/,
    'OpenShift with the control plane running as Pods in another cluster. The hosted cluster has only worker Nodes.',
  ),
  term(
    'NodePool',
    /NodePools?/,
    'HyperShift’s object for a group of workers. It drives a MachineDeployment (Replace) or a MachineSet (InPlace).',
  ),
];
