format: 1
title: A HostedCluster's image settings never reach its nodes
summary: Blocking a registry in a HostedCluster replaces no machine.
category: bug
tickets: [OCPBUGS-13726, openshift/hypershift#3714]
components: [HyperShift]
about: |
  The cluster's image settings were no part of the hash that names a pool's user data, so a change started no rollout.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: A registry is blocked.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"configuration":{"image":{"registrySources":{"blockedRegistries":["bad.example.com"]}}}}}'
      sleep 30s
  - name: a rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '2'
settle: 10s
variants:
  before:
    versions: { openshift: '4.15.0' }
    breaks: [a rollout starts]
  after:
    versions: { openshift: '4.15' }
