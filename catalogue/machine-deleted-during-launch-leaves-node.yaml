format: 1
title: A Machine that is deleted during its launch overlooks its Node
summary: The instance comes up while a hook holds the Machine, and its Node is not drained.
category: bug
tickets: [kubernetes-sigs/cluster-api#11276]
components: [Cluster API]
about: |
  A deleting Machine no longer read its infrastructure object, so it never learnt its provider ID.
cluster: cluster-api
settle: 1s
steps:
  - run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 5s
      MACHINE=$(oc get machine -o name | head -1)
      oc annotate $MACHINE pre-drain.delete.hook.machine.cluster.x-k8s.io/backup=me pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup=me
      oc scale machinedeployment web --replicas 0
      sleep 4m
      oc annotate $MACHINE pre-drain.delete.hook.machine.cluster.x-k8s.io/backup-
  - name: the Node is cordoned
    expect: oc get node -l '!node-role.kubernetes.io/control-plane' -o jsonpath='{.items[*].spec.unschedulable}'
    equals: "true"
    within: 1m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the Node is cordoned]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
