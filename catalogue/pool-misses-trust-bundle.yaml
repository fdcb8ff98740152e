format: 1
title: A HostedCluster's new trust bundle never reaches its nodes
summary: Setting additionalTrustBundle on a running cluster replaces no machine.
category: bug
tickets: [OCPBUGS-36680, openshift/hypershift#4331]
components: [HyperShift]
about: |
  The bundle's name was no part of the hash that names a pool's user data. A refactoring dropped it again for two
  weeks of September 2024.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The cluster gets a trust bundle.
    run: |
      oc create configmap extra-ca --from-literal=ca-bundle.crt=placeholder
      oc patch hostedcluster demo --type merge -p '{"spec":{"additionalTrustBundle":{"name":"extra-ca"}}}'
      sleep 30s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.17' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.18' }
