format: 1
title: A MachineDeployment whose Cluster does not exist cannot be deleted
summary: A mistyped clusterName leaves an object that its finalizer holds for ever.
category: bug
tickets: [kubernetes-sigs/cluster-api#13747]
components: [Cluster API]
about: |
  The controller added its finalizer before it looked for the Cluster, and removed it only after finding one.
cluster: cluster-api
settle: 1s
steps:
  - run: |
      sim new machinedeployment web | sed 's/: demo$/: dmeo/' | oc create -f -
      sleep 10s
      oc delete machinedeployment web --wait=false
  - name: the deployment goes
    expect: oc get machinedeployment -o name
    equals: ""
    within: 1m
variants:
  before:
    title: Cluster API 1.13.2
    versions: { capi: "1.13.2" }
    breaks: [the deployment goes]
  after:
    title: Cluster API 1.13.3
    versions: { capi: "1.13.3" }
