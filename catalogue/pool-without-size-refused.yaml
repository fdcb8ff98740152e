format: 1
title: A NodePool with neither replicas nor autoScaling is refused
summary: Removing replicas from a NodePool fails with "One of replicas or autoScaling should be set but not both".
category: bug
tickets: [OCPBUGS-36897, openshift/hypershift#4378]
components: [HyperShift]
about: |
  The rule that forbids both fields also demanded one of them, though a pool with neither had always meant no
  machines.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The pool loses its replicas.
    run: |
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null}}' || true
      sleep 3m
  - name: the machine goes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '0'
settle: 10s
variants:
  before:
    versions: { openshift: '4.16.0' }
    breaks: [the machine goes]
  after:
    versions: { openshift: '4.16' }
