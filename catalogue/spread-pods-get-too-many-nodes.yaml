format: 1
title: Pods spread by hostname get too many Nodes
summary: The autoscaler adds more Nodes than a topology spread constraint needs.
about: |
  A pod that the skew kept off the newest imagined Node got another, though an older Node had become free to take it.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8181]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=5
      sleep 1m
      sim new workload app -n default --cpu 100m --replicas 6 |
        yq '.spec.template.spec.nodeSelector = {"node.kubernetes.io/instance-type": "r5.large"} |
          .spec.template.spec.topologySpreadConstraints = [{"maxSkew": 1, "minDomains": 2, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "app"}}}]' | oc create -f -
      sim autoscaler
      sleep 20s
  - name: at most two Nodes are added
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "3"
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [at most two Nodes are added]
  after:
    versions: { autoscaler: "1.34" }
