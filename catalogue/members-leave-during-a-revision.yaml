format: 1
title: Masters that are deleted together leave etcd during a revision
summary: Under OnDelete, all the old members go within minutes, and the API can become unreachable.
category: bug
tickets: [OCPBUGS-74151]
components: [Machine API]
about: |
  The API servers learn of new members only as a revision rolls out. The operator no longer waited for that, so it removed the only members that they knew. The simulated API server keeps answering.
cluster: openshift
settle: 1s
steps:
  - say: All three masters are deleted under OnDelete, and their successors join.
    run: |
      oc patch controlplanemachineset cluster --type merge -p '{"spec":{"strategy":{"type":"OnDelete"}}}'
      oc delete machine.m demo-master-0 demo-master-1 demo-master-2 --wait=false
      sleep 8m
  - name: a revision is rolling out
    expect: oc get clusteroperator etcd -o jsonpath='{.status.conditions[?(@.type=="Progressing")].status}'
    equals: "True"
  - name: no member has left yet
    expect: sim etcd | grep -c voter
    equals: "6"
variants:
  before:
    title: The 4.21 nightly of 2026-03-01
    versions: { openshift: 4.21.0-0.nightly-2026-03-01 }
    breaks: [no member has left yet]
  after:
    title: The 4.21 nightly of 2026-03-04
    versions: { openshift: 4.21.0-0.nightly-2026-03-04 }
