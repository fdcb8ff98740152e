format: 1
title: An old release holds a NodePool despite skip-release-image-validation
summary: ValidReleaseImage is False with "the minimum version supported", though the HostedCluster has the annotation.
category: bug
tickets: [OCPBUGS-19381, openshift/hypershift#3024]
components: [HyperShift]
about: |
  Only the HostedCluster controller read the annotation.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: Validation is turned off, and a pool of 4.11 is created.
    run: |
      oc annotate hostedcluster demo hypershift.openshift.io/skip-release-image-validation=true
      sim new nodepool web | yq '.spec.release.image = "quay.io/openshift-release-dev/ocp-release:4.11.0-multi"' | oc create -f -
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.14' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.15' }
