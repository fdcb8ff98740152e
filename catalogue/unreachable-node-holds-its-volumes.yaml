format: 1
title: A Machine with an unreachable Node waits for its volumes
summary: The Machine stays Deleting, since no kubelet is there to unmount its volume.
category: bug
tickets: [kubernetes-sigs/cluster-api#10661, kubernetes-sigs/cluster-api#10662]
components: [Cluster API]
about: |
  Only the end of the instance frees such a volume, and the Machine waited for the volume before it ended the
  instance.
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
    kind: Deployment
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
  - run: |
      sim instance stop ${MACHINE#*/}
      sleep 90s
      oc scale machinedeployment web --replicas 0
  - name: the machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 2m
variants:
  before:
    title: Cluster API 1.7.3
    versions: { capi: "1.7.3" }
    breaks: [the machine goes]
  after:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
