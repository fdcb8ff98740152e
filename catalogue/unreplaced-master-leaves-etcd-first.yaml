format: 1
title: Of several deleted masters, one with no successor leaves etcd first
summary: One zone then has two voters, and another has none.
category: bug
tickets: [OCPBUGS-73857]
components: [Machine API]
about: |
  A RollingUpdate makes one successor at a time. Once that had a vote, the operator removed the member of any deleting master, and not the one that had been replaced.
cluster: openshift
settle: 1s
steps:
  - say: All three masters are deleted. Index 0 gets the first successor.
    run: |
      oc delete machine.m demo-master-0 demo-master-1 demo-master-2 --wait=false
      sleep 6m
  - name: the masters with no successor keep their hooks
    expect: oc get machine.m demo-master-1 demo-master-2 --ignore-not-found -o jsonpath='{..preDrain[*].name}'
    equals: EtcdQuorumOperator EtcdQuorumOperator
variants:
  before:
    title: The 4.20 nightly of 2026-03-11
    versions: { openshift: 4.20.0-0.nightly-2026-03-11 }
    breaks: [the masters with no successor keep their hooks]
  after:
    title: The 4.20 nightly of 2026-03-13
    versions: { openshift: 4.20.0-0.nightly-2026-03-13 }
