format: 1
title: A MachineDeployment cannot scale down while its template is missing
summary: The machine template is not found, and the deployment then does nothing at all.
category: bug
tickets: [kubernetes-sigs/cluster-api#11338]
components: [Cluster API]
about: |
  Only new Machines need the template, but the reconcile ended with an error before it counted any.
cluster: cluster-api
settle: 1m
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
  - run: |
      oc delete awsmachinetemplate web
      oc scale machinedeployment web --replicas 0
  - name: the machine goes
    expect: oc get machine -o name | wc -l
    equals: "0"
    within: 2m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
