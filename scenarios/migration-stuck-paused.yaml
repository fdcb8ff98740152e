format: 1
title: One failed write leaves a set paused for good
summary: A migration records that it is done before it unpauses Cluster API, so a failed unpause is never tried again.
about: |
  A MachineSet moves from the Machine API to Cluster API in three writes: mark it Migrating, record the new authority, and unpause the Cluster API set. If the last write fails, the retry sees that the status already matches the spec, and does nothing. Both sets are then paused. The fix unpauses first and records last.
category: bug
components: [Migration]
tickets: [cluster-capi-operator pull request 309]
cluster: openshift-tech-preview
env: { SET: demo-worker-us-east-2a }
steps:
  - only: [reported, retried]
    say: The migration controller's write that unpauses Cluster API will fail once.
    run: sim write machineset-migration --nth $UNPAUSE --fail
  - say: Ask for Cluster API to take over `demo-worker-us-east-2a`.
    run: oc patch machineset.m $SET --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
    predict:
      question: Does Cluster API end up running the set?
      choices:
        - { text: 'Yes', ifHeld: Cluster API is unpaused }
        - { text: 'No, both APIs stay paused', ifBroken: Cluster API is unpaused }
      because: A controller retries only what its next reconcile finds undone. Recording success before the last write hides that write's failure.
  - name: Cluster API is unpaused
    say: The Cluster API set should report that it is no longer paused.
    expect: oc get machineset.c $SET -n openshift-cluster-api -o jsonpath='{..conditions[?(@.type=="Paused")].status}'
    equals: 'False'
    within: 1m
tasks:
  - text: See the same failure with the fix.
    variant: retried
  - text: Unpause the Cluster API set by hand.
    only: [reported]
    changed: machineset.cluster.x-k8s.io/demo-worker-us-east-2a
    expect: oc get machineset.c $SET -n openshift-cluster-api -o jsonpath='{..conditions[?(@.type=="Paused")].status}'
    equals: 'False'
    solution: oc annotate machineset.c $SET -n openshift-cluster-api cluster.x-k8s.io/paused-
variants:
  reported:
    title: Before the fix
    about: OpenShift 4.19, which never got the fix.
    versions: { openshift: '4.19' }
    env: { UNPAUSE: '3' }
    breaks: [Cluster API is unpaused]
  retried:
    title: 'Fixed, same failure'
    about: OpenShift 4.20. The unpause is now the second write, and the retry repeats it.
    versions: { openshift: '4.20' }
    env: { UNPAUSE: '2' }
  undisturbed:
    title: 'Faulty code, no failure'
    about: OpenShift 4.20 without this fix. Nothing goes wrong unless a write does, which a search can find.
    versions: { openshift: '4.20' }
    switches: { migrationUnpausesFirst: false }
  fixed:
    title: 'Fixed, no failure'
    about: OpenShift 4.20.
    versions: { openshift: '4.20' }
