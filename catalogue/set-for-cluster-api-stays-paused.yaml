format: 1
title: A MachineSet created for Cluster API makes no Machines
summary: Both the Machine API set and the Cluster API set are paused.
category: bug
tickets: [OCPBUGS-56604]
components: [Migration]
about: |
  The sync paused every Cluster API set that it created, even one that was to be authoritative.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api machine --replicas 0 | yq '.spec.authoritativeAPI = "ClusterAPI"' | oc create -f -; sleep 5s
  - run: oc scale machineset.c web -n openshift-cluster-api --replicas 1; sleep 5s
  - name: Cluster API makes a Machine
    expect: oc get machine.c -n openshift-cluster-api -l machine.openshift.io/cluster-api-machineset=web -o json | jq '.items | length'
    equals: "1"
variants:
  before:
    title: A 4.20 nightly of 2025-05-25
    versions: { openshift: "4.20.0-0.nightly-2025-05-25-120000" }
    breaks: [Cluster API makes a Machine]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
