format: 1
title: A HostedCluster's similar pools are not balanced
summary: The autoscaler puts all new machines in one of two like pools.
category: bug
tickets: [OCPBUGS-15769, openshift/hypershift#2784]
components: [HyperShift, Autoscaler]
about: |
  At first the hosted autoscaler did not balance at all. Then it did, but each Node's label with its pool's name made
  every pool differ.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sim new nodepool api | oc create -f -
      sleep 5m
  - say: Both pools autoscale, and pods need two more nodes.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":5}}}'
      oc patch nodepool api --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":5}}}'
      sim new workload work --replicas 4 --cpu 3 --context hosted | oc --context hosted create -f -
      sleep 30s
  - name: each pool has two machines
    expect: oc get machinedeployment -n clusters-demo -o jsonpath='{.items[*].spec.replicas}'
    equals: '2 2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.14.0-0.nightly-2023-07-07' }
    breaks: [each pool has two machines]
  after:
    versions: { openshift: '4.14.0' }
