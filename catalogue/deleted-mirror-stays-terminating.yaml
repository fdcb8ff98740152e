format: 1
title: A deleted mirror of a Machine never goes
summary: The Cluster API Machine stays terminating, and the Machine API Machine keeps running.
category: bug
tickets: [OCPBUGS-55985]
components: [Migration]
about: |
  The sync passed on only the deletion of the authoritative Machine, while its finalizer held the mirror.
cluster: openshift-tech-preview
settle: 1s
steps:
  - run: |
      M=$(oc get machine.m -l machine.openshift.io/cluster-api-machineset=demo-worker-us-east-2a -o jsonpath='{.items[0].metadata.name}')
      oc delete machine.c $M -n openshift-cluster-api --wait=false
      sleep 5s
  - name: the authoritative Machine is deleted too
    expect: oc get machine.m $M -o jsonpath='{.status.phase}'
    equals: Deleting
variants:
  before:
    title: A 4.19 nightly of 2025-05-08
    versions: { openshift: "4.19.0-0.nightly-2025-05-08-120000" }
    breaks: [the authoritative Machine is deleted too]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
