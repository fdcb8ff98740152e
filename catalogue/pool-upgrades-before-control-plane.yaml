format: 1
title: A NodePool upgrades ahead of its control plane
summary: A pool rolls out a new minor release while the control plane is still on the old one.
category: bug
tickets: [OCPBUGS-38936, openshift/hypershift#4608]
components: [HyperShift]
about: |
  A pool's release was checked against the one that its HostedCluster asked for, and not the one that it had reached.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: The cluster and the pool are told to upgrade together.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:4.17.0-multi"}}}'
      oc patch nodepool web --type merge -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:4.17.0-multi"}}}'
      sleep 30s
  - name: no rollout starts
    expect: oc get machineset -n clusters-demo -o name | wc -l
    equals: '1'
settle: 10s
variants:
  before:
    versions: { openshift: '4.16.0' }
    breaks: [no rollout starts]
  after:
    versions: { openshift: '4.16' }
