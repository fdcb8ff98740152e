format: 1
title: Resize the masters
summary: One edit gives all three masters a larger instance type. Each is replaced in turn, and etcd never has fewer than three voters.
about: |
  A running Machine keeps its instance type, so a ControlPlaneMachineSet resizes masters by replacing them. Each master has an index, the number at the end of its name. The set adds a successor for one index, and deletes the old master once that is ready. The etcd operator lets the old one go only when the successor votes.
category: lesson
components: [Machine API]
cluster: openshift
steps:
  - say: Give the set's template a larger instance type. All three masters are now out of date.
    run: |
      oc patch controlplanemachineset cluster --type merge -p '{"spec":{"template":{"machines_v1beta1_machine_openshift_io":{"spec":{"providerSpec":{"value":{"instanceType":"m6i.2xlarge"}}}}}}}'
      sleep 10s
    predict:
      question: Three masters are out of date. What does the set do first?
      choices:
        - { text: It adds one new master, ifHeld: there is one extra master }
        - { text: It adds three new masters, ifBroken: there is one extra master }
        - { text: It deletes an old master }
      because: A RollingUpdate allows one extra master, and starts with the lowest index.
  - name: there is one extra master
    expect: oc get controlplanemachineset cluster -o jsonpath={.status.replicas}
    equals: '4'
  - name: the old master is held
    say: The successor's Node is Ready, so the set deletes `demo-master-0`. A hook holds back its drain, since it still votes.
    expect: oc get machine demo-master-0 -o jsonpath='{.status.phase} {.spec.lifecycleHooks.preDrain[*].name}'
    equals: Deleting EtcdQuorumOperator
    within: 10m
  - name: etcd has four voters
    say: The successor joins etcd as a learner, and is promoted. With four voters, the old one can be spared.
    expect: sim etcd | grep -c voter
    equals: '4'
    within: 10m
  - name: all three are resized
    say: The old member leaves, the hook is lifted and the Machine goes. Then the other two take their turns.
    expect: oc get controlplanemachineset cluster -o jsonpath='{.status.replicas} {.status.updatedReplicas}'
    equals: 3 3
    within: 1h
  - name: quorum was never lost
    expect: sim check quorum-lost
tasks:
  - text: Once all three are resized, change the set's strategy to `OnDelete`, under which you choose when each master is replaced.
    changed: controlplanemachineset.machine.openshift.io/cluster
    to: { spec: { strategy: { type: OnDelete } } }
    solution: oc patch controlplanemachineset cluster --type merge -p '{"spec":{"strategy":{"type":"OnDelete"}}}'
