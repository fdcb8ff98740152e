format: 1
title: A paused HostedCluster still replaces machines
summary: Cluster API goes on working while its HostedCluster is paused.
category: bug
tickets: [HOSTEDCP-1868, openshift/hypershift#4578]
components: [HyperShift]
about: |
  The pause reached the control plane, but not the Cluster API Cluster.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The cluster is paused, and a Machine is deleted.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"pausedUntil":"true"}}'
      sleep 10s
      OLD=$(oc get machine -n clusters-demo -o name)
      oc delete $OLD -n clusters-demo --wait=false
      sleep 2m
  - name: the machine stays
    expect: oc get $OLD -n clusters-demo --ignore-not-found -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.17' }
    breaks: [the machine stays]
  after:
    versions: { openshift: '4.18' }
