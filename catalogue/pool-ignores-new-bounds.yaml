format: 1
title: A NodePool stays below its new autoscaling minimum
summary: Raising the minimum of an autoscaled NodePool adds no machine.
category: bug
tickets: [HOSTEDCP-850, openshift/hypershift#2354]
components: [HyperShift]
about: |
  The NodePool controller raised its child to the minimum only from 0, and the autoscaler does not grow a group just
  to reach its minimum.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool of one gets a minimum of 2.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":2,"max":3}}}'
      sleep 30s
  - name: the pool has two machines
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.14.0-0.nightly-2023-03-20' }
    breaks: [the pool has two machines]
  after:
    versions: { openshift: '4.14.0' }
