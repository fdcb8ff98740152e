format: 1
title: A paused MachineDeployment with a new template stops scaling
summary: The controller panics with a nil pointer dereference while no MachineSet has the template.
category: bug
tickets: [kubernetes-sigs/cluster-api#13827]
components: [Cluster API]
about: |
  A paused deployment makes no new set, but the code that writes its sets took it for granted that there is one.
cluster: cluster-api
settle: 1m
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"paused":true}}'
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"bootstrap":{"dataSecretName":"second"}}}}}'
      oc scale machinedeployment web --replicas 2
  - name: a second machine is created
    expect: oc get machine -o name | wc -l
    equals: "2"
    within: 1m
variants:
  before:
    title: Cluster API 1.13
    versions: { capi: "1.13" }
    breaks: [a second machine is created]
  after:
    title: Cluster API 1.14
    versions: { capi: "1.14" }
