format: 1
title: A cluster that is deleted while a control-plane Machine is leaving never goes
summary: The KubeadmControlPlane leaves its own pre-terminate hook on that Machine, and waits for it for ever.
category: bug
tickets: [kubernetes-sigs/cluster-api#11161]
components: [Cluster API]
about: |
  Only Cluster API 1.8.2 has this. It brought the hook, and lifted it only from the Machines that it deleted itself.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      sim new controlplane wren --replicas 3 --version v1.31.0 | oc create -f -
      sim settle
      M=$(oc get machine -o name | head -1)
      HOOK=pre-terminate.delete.hook.machine.cluster.x-k8s.io/slow
  - say: A Machine is slow to go, and the Cluster is deleted meanwhile.
    run: |
      oc annotate $M $HOOK=backup; oc delete $M --wait=false
      oc delete cluster wren --wait=false
      sleep 30; oc annotate $M $HOOK-
  - name: the Cluster goes
    expect: oc get cluster -o name
    equals: ''
    within: 5m
variants:
  before:
    title: Cluster API 1.8.2
    versions: { capi: '1.8.2' }
    breaks: [the Cluster goes]
  after:
    title: Cluster API 1.8.3
    versions: { capi: '1.8.3' }
