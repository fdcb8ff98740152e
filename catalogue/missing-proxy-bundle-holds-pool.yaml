format: 1
title: A NodePool gets no machines while the proxy's trustedCA is missing
summary: Each reconcile fails with "failed to get configMap", and no condition says so.
category: bug
tickets: [OCPBUGS-57497, openshift/hypershift#6288]
components: [HyperShift]
about: |
  The pool read that ConfigMap, to put its certificates in the user data. The change was reverted.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - say: The cluster's proxy names a ConfigMap that is not in its namespace, and a pool is created.
    run: |
      oc patch hostedcluster demo --type merge -p '{"spec":{"configuration":{"proxy":{"trustedCA":{"name":"proxy-ca"}}}}}'
      sim new nodepool web | oc create -f -
  - name: a machine comes
    expect: oc get machine -n clusters-demo -o name | wc -l
    equals: '1'
    within: 30s
variants:
  before:
    versions: { openshift: '4.19' }
    breaks: [a machine comes]
  after:
    versions: { openshift: '4.20' }
