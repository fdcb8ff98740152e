format: 1
title: A NodePool refuses a release despite skip-release-image-validation
summary: The annotation on the HostedCluster does not let a pool go back a minor release.
category: bug
tickets: [OCPBUGS-44689, openshift/hypershift#5149]
components: [HyperShift]
about: |
  For pools, the annotation lifted only the check for the oldest supported release.
cluster: hypershift
steps:
  - setup: true
    run: |
      sim new nodepool web --replicas 1 --upgrade-type Replace | oc create -f -
      sleep 5m
  - say: Validation is turned off, and the pool is set back to 4.16.
    run: |
      oc annotate hostedcluster demo hypershift.openshift.io/skip-release-image-validation=true
      oc patch nodepool web --type merge -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:4.16.0-multi"}}}'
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
