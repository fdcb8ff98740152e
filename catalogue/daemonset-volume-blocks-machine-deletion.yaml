format: 1
title: A DaemonSet's volume blocks a Machine's deletion
summary: The Machine waits for ever for a volume to detach whose pod no drain evicts.
category: bug
tickets: [kubernetes-sigs/cluster-api#11246]
components: [Cluster API]
about: |
  A drain leaves DaemonSet pods on the Node, but the wait that follows it counted their volumes.
cluster: cluster-api
settle: 1s
files:
  disk.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: { name: disk }
    provisioner: ebs.csi.aws.com
    volumeBindingMode: WaitForFirstConsumer
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: { name: data }
    spec: { storageClassName: disk, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: { name: store }
    spec:
      selector: { matchLabels: { app: store } }
      template:
        metadata: { labels: { app: store } }
        spec:
          volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }]
          containers: [{ name: main, image: store }]
steps:
  - setup: true
    run: |
      oc create -f disk.yaml
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - run: oc scale machinedeployment web --replicas 0
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.9
    versions: { capi: "1.9" }
