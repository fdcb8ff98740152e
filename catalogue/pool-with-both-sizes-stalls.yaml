format: 1
title: A NodePool with both replicas and autoScaling stops
summary: Turning on autoscaling without removing replicas is accepted, and then no change reaches the pool.
category: bug
tickets: [OCPBUGS-30930, openshift/hypershift#3786]
components: [HyperShift]
about: |
  Only the controller checked the two fields. It turned AutoscalingEnabled False and ended each reconcile. Now the API
  server refuses the edit.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: Autoscaling is added beside replicas, and the pool is scaled.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"autoScaling":{"min":1,"max":3}}}' || true
      oc scale nodepool web --replicas 2
      sleep 30s
  - name: the pool has two machines
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.15' }
    breaks: [the pool has two machines]
  after:
    versions: { openshift: '4.16' }
