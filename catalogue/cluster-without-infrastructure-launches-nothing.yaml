format: 1
title: A Cluster with no infrastructureRef gets no instances
summary: The Cluster stays Pending, and its Machines never leave Provisioning.
category: bug
tickets: [kubernetes-sigs/cluster-api#10873]
components: [Cluster API]
about: |
  The reference is optional, but only an infrastructure object could set `infrastructureReady`, which providers wait for.
cluster: cluster-api
settle: 1s
files:
  cluster.yaml: |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    metadata: { name: demo }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: { name: demo }
    spec:
      controlPlaneEndpoint: { host: api.demo.example, port: 6443 }
      controlPlaneRef: { apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: demo }
steps:
  - say: The Cluster has a control plane, and names no infrastructure.
    run: |
      oc delete cluster demo
      oc create -f cluster.yaml
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - name: the machine runs
    expect: oc get $MACHINE -o jsonpath='{.status.phase}'
    equals: "Running"
variants:
  before:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
    breaks: [the machine runs]
  after:
    title: Cluster API 1.7.5
    versions: { capi: "1.7.5" }
