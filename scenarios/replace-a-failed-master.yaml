format: 1
title: Replace a master that has failed
summary: One of three masters dies. Nothing replaces it until you delete it, and etcd keeps its quorum throughout.
about: |
  Each of OpenShift's three masters runs a member of etcd, which works while most of its voters do. The ControlPlaneMachineSet makes a successor for a master that is deleted. The etcd operator holds back the old master's drain with a hook, until its member has left.
category: lesson
components: [Machine API]
cluster: openshift
steps:
  - say: The instance of `demo-master-0` stops. It was etcd's leader, so the other two elect a new one.
    run: |
      sim instance stop demo-master-0
      sleep 1m
      sim etcd
  - name: two of three voters are healthy
    say: Two of three are still a majority, but no more may fail.
    expect: sim etcd | grep -c 'voter *true'
    equals: '2'
  - say: Leave the cluster alone for an hour.
    run: |
      sleep 1h
      oc get controlplanemachineset cluster
      oc get clusteroperator etcd
    predict:
      question: A master has been down for an hour. What has its ControlPlaneMachineSet done?
      choices:
        - { text: It has only reported the loss, ifHeld: nothing is replaced }
        - { text: It has made a successor, ifBroken: nothing is replaced }
      because: The set replaces a master that is out of date or deleted. Judging health is for a health check, or for you.
  - name: nothing is replaced
    expect: oc get controlplanemachineset cluster -o jsonpath='{.status.replicas} {.status.unavailableReplicas}'
    equals: 3 1
  - say: Delete the Machine. No member can join while one is unhealthy, so the dead one has to leave first.
    run: oc delete machine demo-master-0 --wait=false
  - name: the dead member leaves at once
    expect: sim etcd --no-headers | wc -l
    equals: '2'
    within: 1m
  - name: the successor joins as a learner
    say: The successor boots in the same zone. It copies etcd's data as a learner, which has no vote.
    expect: sim etcd | grep -c learner
    equals: '1'
    within: 15m
  - name: three voters are healthy again
    say: Once it has caught up, it is promoted. One master may fail again.
    expect: sim etcd | grep -c 'voter *true'
    equals: '3'
    within: 5m
  - name: quorum was never lost
    expect: sim check quorum-lost
tasks:
  - text: Once etcd is whole again, delete `demo-master-1`, which is healthy. This time the successor joins before the old member leaves.
    deleted: machine.machine.openshift.io/demo-master-1
    solution: oc delete machine demo-master-1 --wait=false
