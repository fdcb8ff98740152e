format: 1
title: A deleted master leaves etcd before its successor joins
summary: etcd runs on two voters while the new master boots, though all three were healthy.
category: bug
tickets: [OCPBUGS-36462]
components: [Machine API]
about: |
  The operator tells that all is well by comparing the list of voters with the list of healthy ones. Once the health checks ran side by side, the second list came in any order.
cluster: openshift
settle: 1s
steps:
  - say: A healthy master is deleted.
    run: |
      oc delete machine.m demo-master-1 --wait=false
      sleep 10s
  - name: its hook holds it
    expect: oc get machine.m demo-master-1 -o jsonpath='{.spec.lifecycleHooks.preDrain[*].name}'
    equals: "EtcdQuorumOperator"
  - name: etcd keeps three voters
    expect: sim etcd | grep -c voter
    equals: "3"
variants:
  before:
    title: The 4.17 nightly of 2024-07-30
    versions: { openshift: 4.17.0-0.nightly-2024-07-30 }
    breaks: [its hook holds it, etcd keeps three voters]
  after:
    title: The 4.17 nightly of 2024-08-03
    versions: { openshift: 4.17.0-0.nightly-2024-08-03 }
