format: 1
title: A paused HostedCluster is never deleted
summary: Deleting a paused HostedCluster leaves it and its machines in place.
category: bug
tickets: [OCPBUGS-67234, openshift/hypershift#7389]
components: [HyperShift]
about: |
  The pause had been passed on to the Cluster API Cluster, and deletion did not lift it, so no Machine was ever
  removed.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The cluster is paused, and then deleted.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"pausedUntil":"true"}}'
      sleep 10s
      oc delete hostedcluster demo --wait=false
      sleep 3m
  - name: the cluster is gone
    expect: oc get hostedcluster -o name
    equals: ''
settle: 10s
variants:
  before:
    versions: { openshift: '4.21' }
    breaks: [the cluster is gone]
  after:
    versions: { openshift: '4.22' }
