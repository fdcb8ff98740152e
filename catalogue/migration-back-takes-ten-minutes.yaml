format: 1
title: A migration back to the Machine API stays Migrating for minutes
summary: Cluster API has paused, but the status stays Migrating until the next resync.
category: bug
tickets: [OCPBUGS-56487]
components: [Migration]
about: |
  The migration controllers watched only the Machine API's objects, so they missed the Paused condition that they were waiting for.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: |
      sim new machineset web --api machine --replicas 0 | oc create -f -
      sleep 5s
      oc patch machineset.m web --type merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 5s
  - run: |
      oc patch machineset.m web --type merge -p '{"spec":{"authoritativeAPI":"MachineAPI"}}'
      sleep 30s
  - name: the migration finishes at once
    expect: oc get machineset.m web -o jsonpath='{.status.authoritativeAPI}'
    equals: MachineAPI
  - run: sleep 10m
  - name: it finishes by the next resync
    expect: oc get machineset.m web -o jsonpath='{.status.authoritativeAPI}'
    equals: MachineAPI
variants:
  before:
    title: A 4.19 nightly of 2025-05-20
    versions: { openshift: "4.19.0-0.nightly-2025-05-20-120000" }
    breaks: [the migration finishes at once]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
