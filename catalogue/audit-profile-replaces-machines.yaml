format: 1
title: An API server setting replaces every machine of a HostedCluster
summary: Changing the audit profile of a HostedCluster rolls all its pools.
category: bug
tickets: [OCPBUGS-105865, openshift/hypershift#9287]
components: [HyperShift]
about: |
  The whole API server configuration went into the hash that names a pool's user data, though Nodes use only its TLS
  profile.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The audit profile changes.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"configuration":{"apiServer":{"audit":{"profile":"WriteRequestBodies"}}}}}'
      sleep 30s
  - name: no rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '5.0.0-0.nightly-2026-08-11' }
    breaks: [no rollout starts]
  after:
    versions: { openshift: '5.0' }
