format: 1
title: A Replace pool and an InPlace pool are not balanced
summary: The autoscaler takes like pools for different, because only some Nodes have the label nodepool-globalps-enabled.
category: bug
tickets: [OCPBUGS-73817, openshift/hypershift#7480]
components: [HyperShift, Autoscaler]
about: |
  The label marks the Nodes that get the global pull secret. It was missing from those that balancing ignores.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sim new nodepool api --upgrade-type InPlace | oc create -f -
      sleep 5m
  - say: Both pools autoscale, and pods need two more nodes.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":5}}}'
      oc patch nodepool api --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":5}}}'
      sim new workload work --replicas 4 --cpu 3 --context hosted | oc --context hosted create -f -
      sleep 30s
  - name: each pool has two machines
    expect: oc get machineset -n clusters-demo -o jsonpath='{.items[*].spec.replicas}'
    equals: '2 2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.20' }
    breaks: [each pool has two machines]
  after:
    versions: { openshift: '4.21' }
