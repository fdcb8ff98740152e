format: 1
title: A Machine that has been drained gets stuck in a second drain
summary: A pod lands on the Node during a pre-terminate hook, and its budget blocks the deletion.
category: bug
tickets: [kubernetes-sigs/cluster-api#11590]
components: [Cluster API]
about: |
  Every reconcile of a deleting Machine began with the drain, however far the deletion had come.
cluster: cluster-api
settle: 1s
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      NODE=$(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}')
      oc annotate $MACHINE pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup=backup
      oc scale machinedeployment web --replicas 0
      sleep 30s
  - say: A pod with a budget is put on the drained Node. Then the hook is removed.
    run: |
      sim new workload app | yq ".spec.template.spec.nodeName = \"$NODE\"" | oc create -f -
      sim new budget app --min-available 1 | oc create -f -
      sleep 30s
      oc annotate $MACHINE pre-terminate.delete.hook.machine.cluster.x-k8s.io/backup-
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.13
    versions: { capi: "1.13" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.14
    versions: { capi: "1.14" }
