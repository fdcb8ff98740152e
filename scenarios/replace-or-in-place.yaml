format: 1
title: Replace or InPlace
summary: Two NodePools take the same upgrade. One swaps its machines for new ones, and the other reboots those that it has.
category: lesson
components: [HyperShift, Cluster API]
about: |
  A NodePool is a group of like nodes in a hosted cluster, and it upgrades in one of two ways. A Replace pool has a
  MachineDeployment, which starts a new machine before it removes an old one. An InPlace pool has a bare MachineSet, and
  each of its nodes is drained, rebooted and put back in turn. That needs no spare machine, but it cannot change what a
  machine is.
cluster: hypershift
env: { IMAGE: quay.io/openshift-release-dev/ocp-release }
steps:
  - setup: true
    run: |
      hypershift create nodepool aws --name replaced --cluster-name demo --replicas 2 \
        --node-upgrade-type Replace --release-image $IMAGE:4.22.1-multi
      hypershift create nodepool aws --name kept --cluster-name demo --replicas 2 \
        --node-upgrade-type InPlace --release-image $IMAGE:4.22.1-multi
      sim settle; sleep 30s
      KEPT=$(oc get machines -n clusters-demo -o name | grep /kept-)
      REPLACED=$(oc get machines -n clusters-demo -o name | grep /replaced-)
    say: Both pools have two machines on release 4.22.1. `replaced` is a Replace pool, and `kept` is InPlace.
  - run: oc patch nodepool replaced --type=merge -p "{\"spec\":{\"release\":{\"image\":\"$IMAGE:4.22.2-multi\"}}}"
    say: Upgrade `replaced`. A third machine starts, and an old one goes only once that is ready.
  - name: the Replace pool is upgraded
    expect: oc get nodepool replaced -o jsonpath='{.status.version}'
    equals: 4.22.2
    within: 15m
  - name: its machines are all new
    expect: oc get $REPLACED -n clusters-demo --ignore-not-found -o name
    equals: ''
  - run: oc patch nodepool kept --type=merge -p "{\"spec\":{\"release\":{\"image\":\"$IMAGE:4.22.2-multi\"}}}"
    say: Upgrade `kept`. One node at a time is drained and rebooted, so the pool runs one short.
  - name: the InPlace pool is upgraded
    expect: oc get nodepool kept -o jsonpath='{.status.version}'
    equals: 4.22.2
    within: 15m
  - name: its machines are the same ones
    expect: oc get $KEPT -n clusters-demo -o name
  - run: |
      oc patch nodepool kept --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.xlarge"}}}}'
      sleep 1m
    say: Now ask `kept` for a larger instance type.
    predict:
      question: What happens to its two m5.large machines?
      choices:
        - { text: They are replaced, ifBroken: no machine changes its type }
        - { text: They reboot as m5.xlarge }
        - { text: Nothing, ifHeld: no machine changes its type }
      because: A MachineSet uses its template only to make new machines, so the new type waits for the next one.
  - name: no machine changes its type
    expect: |
      NAMES=$(echo "$KEPT" | cut -d/ -f2)
      oc get awsmachines $NAMES -n clusters-demo --ignore-not-found -o jsonpath='{.items[*].spec.instanceType}'
    matches: ^m5\.large( m5\.large)?$
    throughout: 1m
    say: The pool counts that change as done, though only machines made from now on will have the new type.
tasks:
  - text: Get an m5.xlarge into `kept`, once it asks for that type
    expect: oc get awsmachines -n clusters-demo -o custom-columns=NAME:.metadata.name,TYPE:.spec.instanceType
    matches: (?m)^kept-\S+ +m5\.xlarge
    solution: oc scale nodepool kept --replicas 3
  - text: Give `replaced` another instance type, and see how that differs
    changed: nodepool/replaced
    expect: test "$(oc get nodepool replaced -o jsonpath='{.spec.platform.aws.instanceType}')" != m5.large
    solution: oc patch nodepool replaced --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m6i.large"}}}}'
