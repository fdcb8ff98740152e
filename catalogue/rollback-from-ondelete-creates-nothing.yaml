format: 1
title: After OnDelete, a rolled-back MachineSet creates no Machines
summary: The set keeps the annotation disable-machine-create when it becomes the new set of a RollingUpdate.
category: bug
tickets: [kubernetes-sigs/cluster-api#11415]
components: [Cluster API]
about: |
  OnDelete forbids old sets to create Machines, and only OnDelete lifted that again.
cluster: cluster-api
settle: 1m
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"type":"OnDelete","rollingUpdate":null}}}'
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
      sleep 10s
  - say: The change is taken back, strategy and all, and the deployment grows.
    run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"strategy":{"type":"RollingUpdate"},"template":{"spec":{"bootstrap":{"dataSecretName":"worker-user-data"}}}}}'
      oc scale machinedeployment web --replicas 2
  - name: a second machine is created
    expect: oc get machine -o name | wc -l
    equals: "2"
    within: 1m
variants:
  before:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
    breaks: [a second machine is created]
  after:
    title: Cluster API 1.10
    versions: { capi: "1.10" }
