format: 1
title: A deleted MachineSet leaves its Cluster API mirror behind
summary: The Machine API set is gone, and its paused mirror stays.
category: bug
tickets: [OCPCLOUD-2943]
components: [Migration]
about: |
  The sync had no finalizer on sets, and passed no deletion on.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api machine --replicas 0 | oc create -f -; sleep 5s
  - run: oc delete machineset.m web; sleep 5s
  - name: the mirror goes too
    expect: oc get machineset.c -n openshift-cluster-api -o name | grep -c /web || true
    equals: "0"
variants:
  before:
    title: A 4.19 nightly of 2025-05-20
    versions: { openshift: "4.19.0-0.nightly-2025-05-20-120000" }
    breaks: [the mirror goes too]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
