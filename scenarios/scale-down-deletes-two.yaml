format: 1
title: A scale-down by one deletes two machines
summary: While one machine is being deleted, the others are briefly not ready, and a second one is deleted too.
category: bug
tickets: [cluster-api issue 9334]
components: [Cluster API]
about: |
  A deleting machine still counts, so the set ranks its machines again on every reconcile until that one is gone. Until
  April 2024, the policy `Oldest` gave a deleting machine and an unhealthy one the same score, and the tie went by
  name. So a Node that is not ready for a moment could get its machine picked as well.
cluster: cluster-api
versions: { capi: "1.5.0" }
timing: { terminate: 2m }
files:
  workers.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: small }
    spec: { template: { spec: { instanceType: m5.large } } }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineSet
    metadata: { name: workers }
    spec:
      clusterName: demo
      replicas: 1
      deletePolicy: Oldest
      template:
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker-user-data }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: small
steps:
  - setup: true
    run: |
      oc apply -f workers.yaml
      sleep 1m
      oc scale machineset workers --replicas 3
      sleep 5m
  - say: "`workers` goes from three machines to two, and the oldest starts to leave."
    run: |
      KEPT=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | tail -2)
      ALL=$(oc get machine -o name)
      oc scale machineset workers --replicas 2
      sleep 20
  - only: [reported, fixed]
    say: The Nodes of the other two are not ready for ten seconds.
    run: |
      for node in $(oc get $KEPT -o jsonpath='{.items[*].status.nodeRef.name}'); do
        sim node $node not-ready --for 10s
      done
  - run: sleep 5m
  - name: only one machine is deleted
    expect: oc get $ALL --ignore-not-found -o name | wc -l
    equals: "2"
variants:
  reported:
    title: Cluster API 1.5.0
    breaks: [only one machine is deleted]
  undisturbed:
    title: 1.5.0, Nodes stay ready
    about: The faulty code, with nothing to set it off. Search finds what does.
  fixed:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
