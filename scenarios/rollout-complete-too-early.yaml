format: 1
title: A rollout is reported complete too early
summary: For a few milliseconds a deployment's counts add up, and HyperShift calls the NodePool finished.
category: bug
tickets: [OCPBUGS-77922]
components: [HyperShift, Cluster API]
about: |
  A NodePool of two changes its instance type, and Cluster API replaces its machines one at a time. From Cluster API
  1.11, one status write of the MachineDeployment mixes two readings of the new MachineSet: the total comes from before
  the second new machine, and the updated count from after it. That makes 2 replicas, 2 updated and 2 available while
  three machines exist. HyperShift reads it as complete, and no later reading undoes that.
cluster: hypershift
versions: { openshift: '4.22' }
steps:
  - setup: true
    run: |
      hypershift create nodepool aws --name workers --cluster-name demo --replicas 2 --instance-type m5.large
      sim settle; sleep 30s
    say: The NodePool `workers` has two m5.large machines.
  - run: |
      oc patch nodepool workers --type=merge -p '{"spec":{"platform":{"aws":{"instanceType":"m5.xlarge"}}}}'
      oc wait nodepool/workers --for=condition=UpdatingPlatformMachineTemplate --timeout=1m
    say: Ask for m5.xlarge instead. Each machine must be replaced, and the pool says that it is updating.
  - run: oc wait nodepool/workers --for=condition=UpdatingPlatformMachineTemplate=False --timeout=30m
    say: Wait, as a test would, until the pool says that it has finished.
    predict:
      question: When the pool says that it has finished, is an m5.large still there?
      choices:
        - { text: 'No, both are gone', ifHeld: no old machine is left }
        - { text: 'Yes, one is', ifBroken: no old machine is left }
      because: >-
        HyperShift never looks at Machines. It trusts the deployment's counts, so it is right only if they come from
        one reading, or if it checks them against counts that do.
  - name: no old machine is left
    expect: oc get awsmachines -n clusters-demo -o jsonpath='{.items[*].spec.instanceType}'
    equals: m5.xlarge m5.xlarge
    say: A finished rollout should have left two m5.xlarge machines, and nothing else.
  - name: the rollout itself ends well
    expect: oc get awsmachines -n clusters-demo -o jsonpath='{.items[*].spec.instanceType}'
    equals: m5.xlarge m5.xlarge
    within: 10m
    say: Cluster API finishes the job in every version. Only the report of it can be wrong.
variants:
  reported:
    title: Cluster API 1.11
    about: The total is counted from the cache, and the updated count from a fresher reply.
    versions: { capi: '1.11' }
    breaks: [no old machine is left]
  before:
    title: Cluster API 1.10
    about: Both counts come from the same reply, so the same moment reads 3 replicas and 2 updated.
    versions: { capi: '1.10' }
  fixed:
    title: 1.11 with HyperShift's fix
    about: The mixed status is still written, but HyperShift also checks `status.v1beta2`, which says 1 up to date.
    versions: { capi: '1.11' }
    switches: { completenessCheck: withV1beta2 }
tasks:
  - { text: "Switch to HyperShift's fix, and find the mixed status that it now sees through", variant: fixed }
  - text: Ask why the pool `workers` thinks that it has finished, in the Why panel or with `sim why`
    askedWhy: nodepool/workers
    solution: sim why nodepool/workers
  - text: Read what the completeness test logged, with `oc logs`
    readLog: nodepool
    solution: oc logs -n hypershift deployment/operator | grep MachineDeploymentComplete
