format: 1
title: A NodePool's health check ignores the startup timeout
summary: A machine that never joins is replaced only after 20 minutes, whatever the annotation says.
category: bug
tickets: [openshift/hypershift#5049]
components: [HyperShift]
about: |
  The health check's wait for a Node was fixed. Its timeout and maxUnhealthy could be set one release earlier.
cluster: hypershift
steps:
  - say: The pool's machine never joins, and it is given two minutes.
    run: |
      sim fail join
      sim new nodepool web | oc create -f -
      oc patch nodepool web --type merge -p '{"spec":{"management":{"autoRepair":true}}}'
      oc annotate nodepool web hypershift.openshift.io/machine-health-check-node-startup-timeout=2m
      sleep 30s
      OLD=$(oc get machine -n clusters-demo -o name)
      sleep 4m
  - name: the machine is replaced
    expect: oc get $OLD -n clusters-demo --ignore-not-found -o name
    equals: ''
settle: 10s
variants:
  before:
    versions: { openshift: '4.17' }
    breaks: [the machine is replaced]
  after:
    versions: { openshift: '4.18' }
