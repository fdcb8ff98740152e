format: 1
title: A crash stops a control plane's remediation for good
summary: The annotation remediation-in-progress outlives the replacement, and no unhealthy Machine is deleted again.
category: bug
tickets: [kubernetes-sigs/cluster-api#8188, kubernetes-sigs/cluster-api#10559]
components: [Cluster API]
about: |
  The controller creates the replacement, and removes the annotation in a later write. The first step leaves what a crash between the two would.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      SINCE=$(date -u +%Y-%m-%dT%H:%M:%SZ)
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 3 --version v1.30.4 | oc create -f -
      sim new healthcheck wren --timeout 1m | oc create -f -
      sim settle
  - say: The annotation is older than the newest Machine, and a Machine fails.
    run: |
      oc annotate kcp wren controlplane.cluster.x-k8s.io/remediation-in-progress="{\"machine\":\"wren-gone\",\"timestamp\":\"$SINCE\",\"retryCount\":0}"
      SICK=$(nth 2); sim instance stop $SICK
  - name: the unhealthy Machine is deleted
    expect: |-
      oc get machine $SICK --ignore-not-found -o name
    equals: ''
    within: 10m
variants:
  before:
    title: Cluster API 1.7
    versions: { capi: '1.7' }
    breaks: [the unhealthy Machine is deleted]
  after:
    title: Cluster API 1.8
    versions: { capi: '1.8' }
