format: 1
title: A Node is not drained if its instance was never reported ready
summary: The Machine has no providerID, so its deletion overlooks the Node.
category: bug
tickets: [kubernetes-sigs/cluster-api#11985]
components: [Cluster API]
about: |
  A Machine copies the provider ID only from an infrastructure object that is ready. Its deletion now reads it there.
cluster: cluster-api
settle: 1s
steps:
  - say: The provider stalls after the launch. The Node joins, and then the Machine is deleted.
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 5s
      MACHINE=$(oc get machine -o name | head -1)
      sim hold capi-infrastructure
      sleep 4m
      oc scale machinedeployment web --replicas 0
  - name: the Node is cordoned
    expect: oc get node -l '!node-role.kubernetes.io/control-plane' -o jsonpath='{.items[*].spec.unschedulable}'
    equals: "true"
    within: 1m
variants:
  before:
    title: Cluster API 1.10.1
    versions: { capi: "1.10.1" }
    breaks: [the Node is cordoned]
  after:
    title: Cluster API 1.10.2
    versions: { capi: "1.10.2" }
