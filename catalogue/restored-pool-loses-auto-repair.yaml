format: 1
title: A NodePool restored from a backup gets no health check
summary: After a restore, ReachedIgnitionEndpoint stays False and auto-repair is off.
category: bug
tickets: [OCPBUGS-77621, openshift/hypershift#7851]
components: [HyperShift]
about: |
  The restore loses the pool's token Secret. Its Nodes are running already, so none fetches the new one.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The token Secret is lost, as in a restore.
    run: |
      oc annotate hostedcluster demo hypershift.openshift.io/restored-from-backup=true
      oc delete -n clusters-demo $(oc get secret -n clusters-demo -o name | grep token-web)
      sleep 10s
      oc patch nodepool web --type merge -p '{"spec":{"management":{"autoRepair":true}}}'
      sleep 10s
  - name: it has a health check
    expect: oc get machinehealthcheck -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.21' }
    breaks: [it has a health check]
  after:
    versions: { openshift: '4.22' }
