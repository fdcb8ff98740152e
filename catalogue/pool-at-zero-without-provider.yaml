format: 1
title: A NodePool with a minimum of 0 stays empty
summary: Without a scale-from-zero provider, nothing can tell the autoscaler the size of an empty pool.
category: bug
tickets: [CNTRLPLANE-2262, openshift/hypershift#8337]
components: [HyperShift, Autoscaler]
about: |
  Every AWS pool was allowed to be empty. Now a minimum of 0 counts as 1 unless the operator has a provider.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 0 --upgrade-type Replace | oc create -f -
  - say: The empty pool autoscales, and a pod arrives.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":0,"max":3}}}'
      sim new workload work --replicas 1 --cpu 3 --context hosted | oc --context hosted create -f -
      sleep 1m
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.22' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.23' }
