format: 1
title: A Machine with the wrong kubelet counts as up to date
summary: The rollout is reported done, though a Node's kubelet is not of the Machine's version.
category: bug
tickets: [kubernetes-sigs/cluster-api#13871]
components: [Cluster API]
about: |
  UpToDate compared templates alone. It now compares the Node's kubeletVersion with `spec.version` too.
cluster: cluster-api
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      NODE=$(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}')
  - say: The Node reports an old kubelet, as it would from an old image.
    run: oc patch node $NODE --subresource status --type merge -p '{"status":{"nodeInfo":{"kubeletVersion":"v1.30.0"}}}'
  - name: the machine is not up to date
    expect: oc get $MACHINE -o jsonpath='{.status.conditions[?(@.type=="UpToDate")].status}'
    equals: "False"
    within: 1m
variants:
  before:
    title: Cluster API 1.13
    versions: { capi: "1.13" }
    breaks: [the machine is not up to date]
  after:
    title: Cluster API 1.14
    versions: { capi: "1.14" }
