format: 1
title: Two APIs, one machine
summary: Each machine exists in two APIs, and only one is in charge. Hand it over without restarting it.
about: |
  OpenShift is moving from its own Machine API to Cluster API. Meanwhile every MachineSet and Machine has a counterpart of the same name in the other API: one is authoritative, and the other is a paused mirror. Such a pair is one instance and one Node. Each set and each Machine has its own authority, and a migration swaps it.
category: lesson
components: [Migration, Machine API, Cluster API]
cluster: openshift-tech-preview
env: { SET: demo-worker-us-east-2a, CAPI: openshift-cluster-api }
steps:
  - setup: true
    say: The Machine API is in charge of every worker. Its counterparts in Cluster API are paused mirrors.
    run: |
      MACHINE=$(oc get machine.m -l machine.openshift.io/cluster-api-machineset=$SET -o jsonpath='{.items[0].metadata.name}')
      INSTANCE=$(oc get machine.m $MACHINE -o jsonpath={.spec.providerID})
  - say: Try to scale the mirror of `demo-worker-us-east-2a` to 3.
    run: |
      oc scale machineset.c $SET -n $CAPI --replicas 3
      sleep 10s
  - name: the edit to the mirror is undone
    say: The sync controller copies the original over it, and no machine is made.
    expect: oc get machineset.c $SET -n $CAPI -o jsonpath={.spec.replicas}
    equals: '1'
  - say: Now ask for Cluster API to take over the set. The Machine API pauses first, so the two never act at once.
    run: |
      oc patch machineset.m $SET --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 10s
    predict:
      question: The set moves to Cluster API. What happens to its running machine?
      choices:
        - { text: It stays with the Machine API, ifHeld: the Machine has not moved }
        - { text: It moves with the set, ifBroken: the Machine has not moved }
        - { text: It is replaced }
      because: Each set and each Machine has its own authority. A set's decides only who creates and deletes its Machines.
  - name: the set has moved
    expect: oc get machineset.m $SET -o jsonpath={.status.authoritativeAPI}
    equals: ClusterAPI
  - name: the Machine has not moved
    expect: oc get machine.m $MACHINE -o jsonpath={.status.authoritativeAPI}
    equals: MachineAPI
  - say: Scale the Cluster API set again. This time it is in charge, and the new machine's mirror is on the Machine API side.
    run: oc scale machineset.c $SET -n $CAPI --replicas 2
  - name: both APIs count two machines
    expect: oc get machineset.m $SET -o jsonpath={.status.readyReplicas}
    equals: '2'
    within: 6m
  - say: Move the first Machine as well. Its instance keeps running all the while.
    run: |
      oc patch machine.m $MACHINE --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 10s
      oc get machine.m -l machine.openshift.io/cluster-api-machineset=$SET -o custom-columns=NAME:.metadata.name,PHASE:.status.phase,AUTHORITY:.status.authoritativeAPI
  - name: it is the same instance
    expect: |
      test "$(oc get machine.m $MACHINE -o jsonpath={.status.authoritativeAPI})" = ClusterAPI
      test "$(oc get machine.c $MACHINE -n $CAPI -o jsonpath={.spec.providerID})" = "$INSTANCE"
      oc get machine.c $MACHINE -n $CAPI -o jsonpath={.status.phase}
    equals: Running
tasks:
  - text: Once it has two machines, move `demo-worker-us-east-2a` back to the Machine API.
    changed: machineset.machine.openshift.io/demo-worker-us-east-2a
    to: { spec: { authoritativeAPI: MachineAPI } }
    solution: oc patch machineset.m $SET --type=merge -p '{"spec":{"authoritativeAPI":"MachineAPI"}}'
  - text: Delete the Machine API Machine of `demo-worker-us-east-2b`, and watch its mirror go with it.
    deleted: machine.machine.openshift.io
    solution: oc delete $(oc get machine.m -l machine.openshift.io/cluster-api-machineset=demo-worker-us-east-2b -o name)
