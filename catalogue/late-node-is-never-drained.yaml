format: 1
title: A Node that joins while its Machine is deleting is never drained
summary: The Machine has no nodeRef, so its Node takes pods until the instance ends.
category: bug
tickets: [kubernetes-sigs/cluster-api#11032]
components: [Cluster API]
about: |
  A deleting Machine did not look for its Node any more. Here a hook keeps it for long enough that the Node joins.
cluster: cluster-api
settle: 1s
steps:
  - say: A Machine is deleted while it boots.
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1m
      MACHINE=$(oc get machine -o name | head -1)
      oc annotate $MACHINE pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup=backup
      oc scale machinedeployment web --replicas 0
  - name: the Node is cordoned
    expect: oc get node -l '!node-role.kubernetes.io/control-plane' -o jsonpath='{.items[*].spec.unschedulable}'
    equals: "true"
    within: 4m
variants:
  before:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
    breaks: [the Node is cordoned]
  after:
    title: Cluster API 1.7.5
    versions: { capi: "1.7.5" }
