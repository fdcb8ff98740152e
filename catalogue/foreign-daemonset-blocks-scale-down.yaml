format: 1
title: A DaemonSet of another API group blocks scale-down
summary: No Node with a pod of a custom DaemonSet, such as OpenKruise's, is ever removed.
about: |
  The autoscaler went by the kind of a pod's controller, looked for it among the DaemonSets of `apps`, and did not
  find it.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6412]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
files:
  owner.yaml: |
    apiVersion: apps.kruise.io/v1alpha1
    kind: DaemonSet
    metadata: { name: app }
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      generateName: app-
      ownerReferences:
        - { apiVersion: apps.kruise.io/v1alpha1, kind: DaemonSet, name: app, uid: $OWNER, controller: true }
    spec:
      nodeName: $NODE
      containers: [{ name: app, image: app }]
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      oc create -f owner.yaml
      OWNER=$(oc get -f owner.yaml -o jsonpath='{.metadata.uid}')
      for NODE in $(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[*].status.nodeRef.name}'); do
        NODE=$NODE OWNER=$OWNER envsubst < pod.yaml | oc create -f -
      done
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.28" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.30" }
